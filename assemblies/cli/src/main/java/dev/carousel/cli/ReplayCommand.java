package dev.carousel.cli;

import dev.carousel.engine.Graph;
import dev.carousel.engine.GraphRun;
import dev.carousel.event.ColumnType;
import dev.carousel.event.JsonEvents;
import dev.carousel.replay.Recording;
import dev.carousel.replay.Replay;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalDouble;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "replay", description = "Runs a graph over a recording at full speed, and prints its output rows.")
final class ReplayCommand implements Runnable {
    /** How often to flush the rows, notice a closed pipe, and think of progress. */
    private static final int LINES_BETWEEN_CHECKS = 4096;

    private static final Duration REDRAW_EVERY = Duration.ofMillis(250);

    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "GRAPH", description = "The graph's file.")
    private Path graphFile;

    @Parameters(index = "1", paramLabel = "RECORDING", description = "JSON Lines or CSV; - is standard input.")
    private Path recordingFile;

    @Mixin
    private RecordingOptions options;

    @Mixin
    private ParameterOptions parameters;

    private long setAside;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Graph graph = Graph.load(graphFile, parameters.values());
        graph.warnings().forEach(err::println);
        options.warnOfEmptyTables(graph, err);
        try (Recording recording = Recording.open(RecordingOptions.fileOf(recordingFile), graph, err::println);
                Replay replay = options.replay(graph, recording)) {
            if (play(recording, replay, out, err)) {
                summarise(replay.run(), err);
            }
        }
    }

    /** Answers false if it stopped because the rows could not be written. */
    private boolean play(Recording recording, Replay replay, PrintWriter out, PrintWriter err) {
        try (ProgressLine progress = new ProgressLine(err, Installation.hasTerminal(), REDRAW_EVERY)) {
            replay.run().onOutput(row -> {
                progress.hide();
                // println would flush each row.
                out.write(JsonEvents.write(row));
                out.write('\n');
            });
            replay.run().onSetAside(row -> {
                progress.hide();
                out.flush();
                err.println(row);
                setAside++;
            });
            options.fillTables(replay);
            while (replay.playLine()) {
                if (replay.lines() % LINES_BETWEEN_CHECKS == 0) {
                    if (out.checkError()) {
                        return false;
                    }
                    progress.update(() -> describe(recording, replay));
                }
            }
        }
        return !out.checkError();
    }

    private void summarise(GraphRun run, PrintWriter err) {
        if (setAside > 0) {
            err.println(Words.count(setAside, "row") + " set aside");
        }
        String pending = Words.count(run.pendingDeadlines(), "deadline") + " still pending at "
                + ColumnType.TIMESTAMP.format(run.now());
        err.println(run.pendingDeadlines() == 0 ? pending : pending + "; a later --until runs the clock on");
    }

    private static String describe(Recording recording, Replay replay) {
        OptionalDouble done = recording.progress();
        return (done.isPresent() ? (int) (100 * done.getAsDouble()) + "%, " : "") + Words.count(replay.lines(), "line")
                + ", at " + ColumnType.TIMESTAMP.format(replay.run().now());
    }
}
