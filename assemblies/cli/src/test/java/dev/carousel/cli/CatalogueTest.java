package dev.carousel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.carousel.engine.Graph;
import dev.carousel.engine.catalogue.Catalogue;
import dev.carousel.engine.catalogue.Syntax;
import dev.carousel.engine.host.OperatorInfo;
import dev.carousel.source.XmlSource;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.SAXException;

/** What is made from the catalogue of all installed operators: the reference page and the XSD. */
class CatalogueTest {
    private static final Path ROOT = Path.of(System.getProperty("carousel.root"));
    private static final String MARK =
            "<!-- The rest of this page is made from the catalogue. To renew it: ./check -Dreference=write -->\n\n";

    @Test
    void theReferenceIsUpToDate() throws IOException {
        Path page = ROOT.resolve("docs/operators.md");
        String written = Files.readString(page);
        String expected = written.substring(0, written.indexOf(MARK))
                + MARK
                + OperatorReference.of(Catalogue.installed(), ROOT.resolve("scenarios/operators"));
        if ("write".equals(System.getProperty("reference"))) {
            Files.writeString(page, expected);
        }

        assertThat(page)
                .content(StandardCharsets.UTF_8)
                .as("renew it with ./check -Dreference=write")
                .isEqualTo(expected);
    }

    @Test
    void eachOperatorsExampleUsesIt() {
        for (String type : Catalogue.installed().names()) {
            Graph example = Graph.load(ROOT.resolve("scenarios/operators/" + type + "/graph.xml"));

            assertThat(example.operators()).extracting(OperatorInfo::type).contains(type);
        }
    }

    @Test
    void theXsdAcceptsEveryGraphOfTheProject() throws IOException, SAXException {
        Validator xsd = validator();
        List<Path> graphs = new ArrayList<>();
        for (String folder : List.of("scenarios", "samples")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
                files.filter(file -> file.toString().endsWith(".xml")
                                && !file.toString().contains("/target/"))
                        .filter(file -> XmlSource.read(file).namespace().equals(Syntax.NAMESPACE))
                        .forEach(graphs::add);
            }
        }

        assertThat(graphs).hasSizeGreaterThan(Catalogue.installed().operators().size());
        for (Path graph : graphs) {
            xsd.validate(new StreamSource(graph.toFile()));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <time-windw name="W" input="In" size="1s"/>                           | time-windw
            <time-window name="W" input="In"/>                                    | size
            <time-window name="W" input="In" size="ten"/>                         | ten
            <time-window name="W" input="In" size="1s" keep="1s"/>                | keep
            <input-stream name="In"><column name="a" type="text"/></input-stream> | text
            """)
    void theXsdRefusesAMistake(String operator, String culprit) throws SAXException {
        Validator xsd = validator();
        String graph = "<graph xmlns='" + Syntax.NAMESPACE + "' name='g'>" + operator + "</graph>";

        assertThatThrownBy(() -> xsd.validate(new StreamSource(new StringReader(graph))))
                .isInstanceOf(SAXException.class)
                .hasMessageContaining(culprit);
    }

    private static Validator validator() throws SAXException {
        return SchemaFactory.newDefaultInstance()
                .newSchema(
                        new StreamSource(new StringReader(Catalogue.installed().xsd())))
                .newValidator();
    }
}
