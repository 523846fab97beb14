package dev.carousel.cli;

import dev.carousel.engine.Graph;
import dev.carousel.engine.GraphRun;
import dev.carousel.engine.host.Role;
import dev.carousel.event.ColumnType;
import dev.carousel.event.JsonEvents;
import dev.carousel.replay.Recording;
import dev.carousel.replay.Replay;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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

    @Option(
            names = "--until",
            paramLabel = "TIME",
            description = "Stops the clock at this time, such as 2026-01-01T09:00:00Z, and not at the last line.")
    private @Nullable Instant until;

    @Option(
            names = "--tables",
            paramLabel = "DIR",
            description = "A folder with NAME.csv, the starting rows, for each table that others write.")
    private @Nullable Path tables;

    @Mixin
    private ParameterOptions parameters;

    private long setAside;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Graph graph = Graph.load(graphFile, parameters.values());
        graph.warnings().forEach(err::println);
        graph.operators().stream()
                .filter(operator -> tables == null && operator.role() instanceof Role.OutsideTable)
                .forEach(table -> err.println(table.name() + " starts with no rows; --tables can give it some"));
        Path file = recordingFile.toString().equals("-") ? Path.of("/dev/stdin") : recordingFile;
        try (Recording recording = Recording.open(file, graph, err::println);
                Replay replay = new Replay(graph, recording, until)) {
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
            if (tables != null) {
                replay.fillTables(tables);
            }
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
