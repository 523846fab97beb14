package dev.carousel.flink.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.junit.jupiter.api.Test;

/** Which graphs may go on from a savepoint. */
class SavedStateTest {
    private static final String GRAPH = """
            <graph xmlns='urn:carousel:graph:1' name='window'><param name='size' default='10s'/>
              <input-stream name='In'><column name='a' type='integer'/></input-stream>
              <time-window name='Recent' input='In' size='${size}'/>
            </graph>""";

    private static Heading heading(String xml, Map<String, String> parameters) {
        return new Heading(new FlinkGraph(GraphText.of("graph.xml", xml.getBytes(UTF_8), parameters, null)));
    }

    private static ByteArrayInputStream saved() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        heading(GRAPH, Map.of()).write(bytes);
        return new ByteArrayInputStream(bytes.toByteArray());
    }

    @Test
    void aGraphThatIsOnlyDrawnOtherwiseMay() {
        ByteArrayInputStream state = saved();

        heading(GRAPH.replace("name='Recent'", "name='Recent' x='5' y='9'"), Map.of())
                .check(state);

        assertThat(state).isEmpty();
    }

    @Test
    void aChangedGraphFailsForGoodAndNamesTheChange() {
        assertThatThrownBy(() -> heading(GRAPH, Map.of("size", "20s")).check(saved()))
                .isInstanceOf(SuppressRestartsException.class)
                .rootCause()
                .hasMessageContaining("Recent: size 10s -> 20s");
    }
}
