package dev.carousel.flink.host;

import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import java.io.DataInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/** Starts the state of each key group, and says whose it is. Any task may be given any of them at a rescaling. */
final class Heading {
    private static final int FORMAT = 1;

    private final FlinkGraph graph;
    private final Set<GraphText> accepted = new HashSet<>();

    Heading(FlinkGraph graph) {
        this.graph = graph;
        accepted.add(graph.text());
    }

    void write(OutputStream stream) {
        StateWriter out = new StateWriter(stream);
        out.count(FORMAT);
        graph.text().save(out);
        out.flush();
    }

    /** Fails the job for good if the state is not that of a graph which behaves as this one does. */
    void check(InputStream stream) {
        StateReader in = StateReader.from(new DataInputStream(stream));
        int format = in.count();
        if (format != FORMAT) {
            throw refusal("it has format " + format + ", from a newer Carousel; this one reads " + FORMAT);
        }
        GraphText saved = GraphText.load(in);
        if (accepted.add(saved)) {
            Map<String, String> edits = graph.graph().editsSince(saved.compile());
            if (!edits.isEmpty()) {
                throw refusal("the graph has changed since ("
                        + edits.entrySet().stream()
                                .map(edit -> edit.getKey() + ": " + edit.getValue())
                                .collect(Collectors.joining("; "))
                        + "); run the earlier jar, or start this one with no savepoint");
            }
        }
    }

    private RuntimeException refusal(String reason) {
        return new SuppressRestartsException(
                new IllegalStateException(graph.graph().name() + " cannot go on from this savepoint: " + reason));
    }
}
