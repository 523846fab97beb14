package dev.carousel.cli;

import dev.carousel.server.Outcome;
import dev.carousel.server.ServerClient;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The commands that change one assembly on the running server. */
abstract class ChangeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private HomeOption home;

    abstract Outcome change(ServerClient server);

    @Override
    public Integer call() {
        Outcome outcome = change(home.server());
        outcome.warnings().forEach(spec.commandLine().getErr()::println);
        spec.commandLine().getOut().println(outcome);
        outcome.mapping().forEach(line -> spec.commandLine().getOut().println("  " + line));
        return ExitCode.OK;
    }

    @Command(name = "deploy", description = "Deploys and starts an assembly, in place of one of the same name.")
    static final class Deploy extends ChangeCommand {
        @Parameters(
                paramLabel = "ASSEMBLY",
                description = "A folder that has an assembly.xml, its zip, a GlassFish ESB zip, or an .iep.")
        private Path assembly;

        @Mixin
        private ParameterOptions parameters;

        @Mixin
        private MapOptions addresses;

        @Override
        Outcome change(ServerClient server) {
            return server.deploy(assembly, parameters.values(), addresses.values());
        }
    }

    abstract static class OfNamed extends ChangeCommand {
        @Parameters(paramLabel = "NAME", description = "The assembly's name, as 'status' shows it.")
        String name;
    }

    @Command(name = "undeploy", description = "Stops and removes an assembly. Its saved tables and its files stay.")
    static final class Undeploy extends OfNamed {
        @Override
        Outcome change(ServerClient server) {
            return server.undeploy(name);
        }
    }

    @Command(name = "start", description = "Starts an assembly that was stopped.")
    static final class Start extends OfNamed {
        @Override
        Outcome change(ServerClient server) {
            return server.start(name);
        }
    }

    @Command(name = "stop", description = "Stops an assembly, and keeps it deployed.")
    static final class Stop extends OfNamed {
        @Override
        Outcome change(ServerClient server) {
            return server.stop(name);
        }
    }
}
