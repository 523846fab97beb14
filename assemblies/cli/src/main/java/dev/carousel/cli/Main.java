package dev.carousel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.carousel.event.BadEventException;
import dev.carousel.event.ColumnType;
import dev.carousel.source.Durations;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The entry point, and the list of commands. */
@Command(
        name = "carousel",
        description = "A service bus with an event processor.",
        synopsisSubcommandLabel = "COMMAND",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Installation.class,
        subcommands = {
            // In the order in which --help shows them.
            DemoCommand.class,
            CheckCommand.class,
            ReplayCommand.class,
            TestCommand.class,
            ExplainCommand.class,
            TimelineCommand.class,
            StepCommand.class,
            DiffCommand.class,
            ImportCommand.class,
            XsdCommand.class,
            RunCommand.class,
            DesignerCommand.class,
            ChangeCommand.Deploy.class,
            ChangeCommand.Undeploy.class,
            ChangeCommand.Start.class,
            ChangeCommand.Stop.class,
            StatusCommand.class,
            TypesCommand.class,
            ClusterCommand.class,
            SqlCommand.class,
            JournalCommand.class,
            ExportCommand.class,
            BackupCommand.class,
            PackageCommand.class,
            SimulateCommand.class,
            WarmUpCommand.class,
            HelpCommand.class,
        })
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(run(new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err), args));
    }

    /** Runs one command, and gives its exit code: 0 for success, 1 for a failed check or run, 2 for wrong usage. */
    public static int run(OutputStream results, OutputStream messages, String... args) {
        WatchedOutput watched = new WatchedOutput(results);
        PrintWriter out = new PrintWriter(watched, true, UTF_8);
        PrintWriter err = new PrintWriter(messages, true, UTF_8);
        CommandLine commands = new CommandLine(new Main())
                .registerConverter(Duration.class, Main::duration)
                .registerConverter(Instant.class, Main::instant)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(out)
                .setErr(err)
                .setParameterExceptionHandler((mistake, given) -> Failures.reportUsage(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure, command));
        int exitCode = ExitCode.USAGE;
        if (args.length == 0) {
            commands.usage(err);
        } else {
            exitCode = commands.execute(args);
        }
        out.flush();
        watched.failure().ifPresent(cause -> err.println("carousel: cannot write the results: " + cause));
        err.flush();
        return watched.failure().isPresent() ? ExitCode.SOFTWARE : exitCode;
    }

    private static Duration duration(String text) {
        try {
            return Durations.parse(text);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    static Instant instant(String text) {
        try {
            if (ColumnType.TIMESTAMP.parse(text, ZoneOffset.UTC) instanceof Instant time) {
                return time;
            }
            throw new TypeConversionException("it is empty");
        } catch (BadEventException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
