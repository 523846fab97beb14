package dev.carousel.debugger.tape;

import dev.carousel.engine.Graph;
import dev.carousel.replay.Recording;
import dev.carousel.replay.Replay;
import java.util.List;

/** A recording has no checkpoints, so it is always played from its first line. */
record RecordingMedium(Graph graph, Recorded recorded) implements Medium {
    @Override
    public List<Mark> marks() {
        return List.of(Mark.BEGINNING);
    }

    @Override
    public void play(Mark from, Head head) {
        try (Recording recording = recorded.open().apply(graph);
                Replay replay = new Replay(graph, recording, recorded.until(), recorded.state())) {
            head.follow(graph, replay.run());
            head.beginEntry(0);
            recorded.fill().accept(replay);
            do {
                head.beginEntry(replay.lines() + 1);
            } while (replay.playLine());
            replay.run().advanceTo(replay.run().now().plus(recorded.runOn()));
        }
    }

    @Override
    public Medium rerun(Graph version, Mark from) {
        return new RecordingMedium(version, recorded);
    }
}
