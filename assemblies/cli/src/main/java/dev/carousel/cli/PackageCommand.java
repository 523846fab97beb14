package dev.carousel.cli;

import dev.carousel.bus.component.Plan;
import dev.carousel.server.Assemblies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "package", description = "Checks an assembly, and makes a standard JBI zip of it.")
final class PackageCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "A folder that has an assembly.xml, a GlassFish ESB zip, or an .iep.")
    private Path folder;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "PATH",
            description = "The zip to write, or a folder for it. The default is ./NAME.zip.")
    private @Nullable Path output;

    @Mixin
    private MapOptions addresses;

    @Override
    public Integer call() throws IOException {
        Plan plan = Assemblies.check(
                folder, Map.of(), addresses.values(), spec.commandLine().getErr()::println);
        plan.warnings().forEach(spec.commandLine().getErr()::println);
        Path zip = output == null ? Path.of("") : output;
        if (Files.isDirectory(zip)) {
            zip = zip.resolve(plan.name() + ".zip");
        }
        if (Files.exists(zip) && Files.isSameFile(zip, folder)) {
            throw new CommandFailure("this would write over " + folder + "; name another zip with -o");
        }
        Files.write(zip, plan.zip());
        spec.commandLine().getOut().println(zip);
        return ExitCode.OK;
    }
}
