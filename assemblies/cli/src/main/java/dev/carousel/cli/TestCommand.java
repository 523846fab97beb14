package dev.carousel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.carousel.engine.Graph;
import dev.carousel.legacy.IepFormat;
import dev.carousel.replay.Scenario;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "test", description = "Runs every scenario in and below some folders, and shows the differences.")
final class TestCommand implements Callable<Integer> {
    private static final int MAX_SET_ASIDE_SHOWN = 10;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", arity = "1..*", description = "A scenario, or a folder of them.")
    private List<Path> folders;

    @Option(names = "--imported", description = "Runs each .iep as the native graph that import writes for it.")
    private boolean imported;

    @Option(names = "--checkpoints", description = "Takes a checkpoint after each step, and goes on from that.")
    private boolean checkpoints;

    @Mixin
    private ParameterOptions parameters;

    @Override
    public Integer call() {
        List<Scenario> scenarios = folders.stream()
                .flatMap(folder -> Scenario.findAll(folder).stream())
                .distinct()
                .toList();
        PrintWriter out = spec.commandLine().getOut();
        SpreadParameters spread = new SpreadParameters(parameters.values());
        int failed = 0;
        for (Scenario scenario : scenarios) {
            failed += passes(scenario, (file, own) -> load(file, spread.forGraph(file, own)), out) ? 0 : 1;
        }
        out.println((scenarios.size() - failed) + " passed, " + failed + " failed");
        if (failed > 0) {
            return ExitCode.SOFTWARE;
        }
        spread.checkAllUsed();
        return ExitCode.OK;
    }

    private Graph load(Path file, Map<String, String> values) {
        return imported && IepFormat.isIep(file.toString())
                ? Graph.parse(file + " (imported)", IepFormat.toNativeText(file).getBytes(UTF_8), values)
                : Graph.load(file, values);
    }

    private boolean passes(Scenario scenario, Scenario.GraphLoader loader, PrintWriter out) {
        Scenario.Result result;
        try {
            result = checkpoints ? scenario.runWithCheckpoints(loader) : scenario.run(loader);
        } catch (RuntimeException fault) {
            // A fault of Carousel's own in one scenario should not hide the results of the others.
            out.println("FAIL " + scenario);
            Failures.report(fault, spec.commandLine());
            return false;
        }
        out.println((result.passed() ? "ok   " : "FAIL ") + scenario);
        result.problems().forEach(problem -> out.println("     " + problem));
        result.setAside().stream().limit(MAX_SET_ASIDE_SHOWN).forEach(row -> out.println("     " + row));
        if (result.setAside().size() > MAX_SET_ASIDE_SHOWN) {
            out.println("     " + Words.count(result.setAside().size(), "row") + " set aside in all");
        }
        return result.passed();
    }
}
