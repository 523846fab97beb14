package dev.carousel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.carousel.engine.Graph;
import dev.carousel.replay.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every scenario of the project is a test, with no Java needed to add one. */
class ProjectScenariosTest {
    @TestFactory
    Stream<DynamicTest> scenarios() {
        Path root = Path.of(System.getProperty("carousel.root"));
        return Stream.concat(
                        Stream.of(root.resolve("samples")),
                        Stream.of(root.resolve("scenarios")).filter(Files::exists))
                .flatMap(folder -> Scenario.findAll(folder).stream())
                .map(scenario -> dynamicTest(root.relativize(scenario.folder()).toString(), () -> {
                    assertThat(scenario.run(Graph::load).problems()).isEmpty();
                    assertThat(scenario.runWithCheckpoints(Graph::load).problems())
                            .as("with a checkpoint after each step")
                            .isEmpty();
                }));
    }
}
