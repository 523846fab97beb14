package dev.carousel.engine.catalogue;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The operators that graphs can use. */
public record Catalogue(List<OperatorType> operators) {
    private static final Catalogue INSTALLED =
            new Catalogue(ServiceLoader.load(OperatorLibrary.class, Catalogue.class.getClassLoader()).stream()
                    .sorted(Comparator.comparing(library -> library.type().getName()))
                    .flatMap(library -> library.get().operators().stream())
                    .sorted(Comparator.comparing(OperatorType::family))
                    .toList());

    /** Those of every {@link OperatorLibrary} on the class path, by family. */
    public static Catalogue installed() {
        return INSTALLED;
    }

    public Optional<OperatorType> find(String name) {
        return operators.stream().filter(type -> type.name().equals(name)).findFirst();
    }

    public List<String> names() {
        return operators.stream().map(OperatorType::name).toList();
    }

    /** An XML Schema of graphs, with each option's help, for editors to complete and check against. */
    public String xsd() {
        return GraphXsd.of(this);
    }
}
