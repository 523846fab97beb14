package dev.carousel.server;

import dev.carousel.bus.BusException;
import dev.carousel.bus.assembly.AssemblyFiles;
import dev.carousel.designer.draft.Unpacker;
import dev.carousel.glassfish.Converted;
import dev.carousel.glassfish.Mapping;
import dev.carousel.glassfish.Parcel;
import dev.carousel.glassfish.Places;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What is handed over to be deployed: an assembly of ours, or one converted from what was made for IEP. */
record Delivery(AssemblyFiles files, List<Mapping> mappings) {

    /** @param addresses what {@code --map} gave */
    static Delivery open(Path path, Map<String, String> addresses) {
        return Parcel.of(path)
                .map(parcel -> read(parcel.label(), parcel.content(), addresses))
                .orElseGet(() -> ours(AssemblyFiles.open(path), addresses));
    }

    static Delivery read(String label, byte[] content, Map<String, String> addresses) {
        return Converted.ifMadeForIep(label, content, addresses)
                .map(converted -> new Delivery(converted.files(), converted.mappings()))
                .orElseGet(() -> ours(AssemblyFiles.unzip(label, content), addresses));
    }

    static Unpacker unpacker(Places places) {
        return (name, content, notes) -> {
            Delivery delivery = read(name, content, Map.of());
            delivery.mapping(places).forEach(notes);
            return delivery.files();
        };
    }

    List<String> mapping(Places places) {
        return mappings.stream().map(mapping -> mapping.describe(places)).toList();
    }

    private static Delivery ours(AssemblyFiles files, Map<String, String> addresses) {
        if (!addresses.isEmpty()) {
            throw new BusException(
                    "--map is for an .iep or a GlassFish ESB assembly; this one has its addresses in assembly.xml");
        }
        return new Delivery(files, List.of());
    }
}
