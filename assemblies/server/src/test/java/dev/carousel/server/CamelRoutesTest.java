package dev.carousel.server;

import static dev.carousel.server.Site.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.carousel.source.InvalidSourceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CamelRoutesTest {
    private static Site site;

    @BeforeAll
    static void start(@TempDir Path folder) {
        site = new Site(folder);
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @Test
    void aYamlRouteFiltersAnInnerOperatorOfOneGraphIntoASecond() throws Exception {
        site.server.deploy(twoGraphs("routes.yaml", """
                - from:
                    uri: iep:first/Heavy
                    steps:
                      - filter:
                          simple: "${body[KILOS]} > 30"
                          steps:
                            - to: iep:second/Bags
                """, "yaml.log"), Map.of());

        site.post("/bags", "light", 5);
        site.post("/bags", "heavy", 25);
        site.post("/bags", "huge", 40);
        site.server.stop("pair");

        assertThat(site.lines("yaml.log"))
                .singleElement()
                .asString()
                .endsWith("\"data\":{\"bag\":\"huge\",\"kilos\":40}}");
        site.server.start("pair");
        site.post("/bags", "vast", 50);
        eventually(() -> assertThat(site.lines("yaml.log")).hasSize(2));
    }

    @Test
    void anXmlRouteMakesJsonAndARowThatCannotPassIsSetAside() throws Exception {
        site.server.deploy(twoGraphs("routes.xml", """
                <routes xmlns="http://camel.apache.org/schema/xml-io">
                  <route>
                    <from uri="iep:first/Bags"/>
                    <filter>
                      <simple>${body[bag].substring(2)} != ''</simple>
                      <setBody><simple>[{"bag": "${header.CarouselOutput}", "kilos": "${body[bag].substring(2)}"}]</simple></setBody>
                      <to uri="iep:second/Bags"/>
                    </filter>
                  </route>
                </routes>""", "xml.log"), Map.of());

        site.post("/bags", "B", 1);
        site.post("/bags", "B-many", 1);
        site.post("/bags", "B-77", 1);

        eventually(() -> assertThat(site.lines("xml.log"))
                .singleElement()
                .asString()
                .contains("{\"bag\":\"Bags\",\"kilos\":77}"));
        assertThat(site.status("pair").routes())
                .anyMatch(route -> route.to().equals("camel:routes.xml#1") && route.setAside() == 2);
    }

    @Test
    void rowsReachCamelsOwnComponentsAndComeBackFromThem() throws Exception {
        site.server.deploy(twoGraphs("routes.yml", """
                - from:
                    uri: iep:first/Out
                    steps:
                      - to: "file:{{carousel.out}}?fileName=camel.json"
                - from:
                    uri: iep:first/Out
                    steps:
                      - marshal:
                          json: {}
                      - to: jms:queue:relay
                - from:
                    uri: jms:queue:relay
                    steps:
                      - to: iep:second/Bags
                """, "relay.log"), Map.of());

        site.post("/bags", "Bä", 25);

        eventually(() -> assertThat(site.lines("camel.json")).containsExactly("{\"bag\":\"Bä\",\"kilos\":25}"));
        eventually(() ->
                assertThat(site.lines("relay.log")).singleElement().asString().contains("Bä"));
    }

    static Stream<Arguments> mistakes() {
        String from = "- from:\n    uri: iep:first/Heavy\n    steps:\n";
        return Stream.of(
                Arguments.of("r.yaml", from + "      - to: iep:second/Bogs\n", "r.yaml:4:", "did you mean Bags?"),
                Arguments.of("r.yaml", from + "      - too: log:x\n", "r.yaml:4:", "too"),
                Arguments.of("r.yaml", from + "      - to: [\n", "r.yaml:5:", "expected"),
                Arguments.of(
                        "r.yaml", from + "      - to: nowhere:x\n", "r.yaml:1:", "no Camel component for nowhere:"),
                Arguments.of("r.yaml", from + "      - to: log:x?colour=red\n", "r.yaml:1:", "colour"),
                Arguments.of("r.yaml", from + "      - setBody:\n          simple: ${bdy}\n", "r.yaml:1:", "bdy"),
                Arguments.of("r.yaml", "", "r.yaml:", "there is no route in it"),
                Arguments.of(
                        "r.xml",
                        "<routes>\n<route>\n<form uri='iep:first/Heavy'/></route></routes>",
                        "r.xml:3:",
                        "form"),
                Arguments.of("r.xml", "<routes>\n<route><to uri='log:x'/></route></routes>", "r.xml:", "from"),
                Arguments.of("r.xml", "<routes>\n<route></routes>", "r.xml:2:", "not well-formed"),
                Arguments.of("r.xml", "<!DOCTYPE routes><routes/>", "r.xml:1:", "DOCTYPE"),
                Arguments.of("r.txt", from, "r.txt:", ".yaml"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeRefusesTheDeploymentWithItsFileAndCause(String file, String content, String place, String cause)
            throws IOException {
        Path assembly = twoGraphs(file, content, "never.log");

        assertThatThrownBy(() -> site.server.deploy(assembly, Map.of()))
                .isInstanceOf(InvalidSourceException.class)
                .hasMessageContainingAll(place, cause);
    }

    private static Path twoGraphs(String file, String routes, String log) throws IOException {
        Path assembly = site.assembly("pair", """
                <graph file="graph.xml" name="first"/>
                <graph file="graph.xml" name="second"/>
                <camel file="%s"/>
                <route from="http:/bags" to="iep:first/Bags"/>
                <route from="iep:second/Out" to="file:%s"/>""".formatted(file, log));
        Files.writeString(assembly.resolve(file), routes);
        return assembly;
    }
}
