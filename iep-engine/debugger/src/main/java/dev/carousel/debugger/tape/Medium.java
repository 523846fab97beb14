package dev.carousel.debugger.tape;

import dev.carousel.engine.Graph;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What a {@link Tape} is made of. Nothing outside listens to its runs, so they send nothing and call nobody. */
sealed interface Medium permits RecordingMedium, JournalMedium, RerunMedium {
    /** The newest version. */
    Graph graph();

    /** Those that a deployment gave to the newest version. */
    default Map<String, String> parameters() {
        return Map.of();
    }

    /** Oldest first, and at least one. */
    List<Mark> marks();

    /** Where to begin when nobody has said. */
    default Mark recent() throws IOException {
        return marks().get(0);
    }

    void play(Mark from, Head head) throws IOException;

    /** The same input from a mark on, given to this version alone. */
    Medium rerun(Graph version, Mark from) throws IOException;

    /** How its run differs from one that had always had its version. */
    default List<String> caveats() {
        return List.of();
    }
}
