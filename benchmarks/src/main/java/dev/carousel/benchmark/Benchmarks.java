package dev.carousel.benchmark;

import dev.carousel.benchmark.harness.Rates;
import dev.carousel.benchmark.journal.LogComparison;
import dev.carousel.benchmark.luggage.ExplainTime;
import dev.carousel.benchmark.luggage.FlatState;
import dev.carousel.source.Durations;
import dev.carousel.source.Spelling;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Compares the peers, and prints the results as Markdown. */
@Command(
        name = "benchmarks/run",
        description = "Runs a job on Carousel and on its peers, and checks their answers.",
        showDefaultValues = true,
        subcommands = {FlatState.class, ExplainTime.class, LogComparison.class})
public final class Benchmarks implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--help", usageHelp = true, scope = CommandLine.ScopeType.INHERIT, description = "Shows this help.")
    boolean help;

    @Option(names = "--job", defaultValue = "luggage", description = "One of ${COMPLETION-CANDIDATES}.")
    private Jobs job;

    @Option(names = "--peers", split = ",", paramLabel = "NAME", description = "Runs only these.")
    private List<String> chosenPeers = List.of();

    @Option(names = "--keys", defaultValue = "300000", description = "Keys, such as bags, in each round.")
    private int keys;

    @Option(names = "--in-flight", split = ",", defaultValue = "10000,100000", description = "Keys at one time.")
    private List<Integer> loads;

    @Option(names = "--warm-up", defaultValue = "10s", description = "Untimed rounds go on for at least this long.")
    private Duration warmUp;

    @Option(names = "--rounds", defaultValue = "5", description = "Timed rounds.")
    private int rounds;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmarks())
                .registerConverter(Duration.class, Durations::parse)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (keys < 1 || rounds < 1 || loads.stream().anyMatch(load -> load < 1)) {
            throw new ParameterException(spec.commandLine(), "--keys, --in-flight and --rounds must be above 0");
        }
        List<String> peers = peers();
        describeMachine();
        boolean allRight = true;
        for (int inFlight : loads) {
            Map<String, Optional<Rates>> results = new LinkedHashMap<>();
            for (String peer : peers) {
                System.err.printf(Locale.ROOT, "Running %s with %,d in flight%n", peer, inFlight);
                results.put(peer, new Trial(job, peer, keys, inFlight, warmUp, rounds).fork());
            }
            report(inFlight, results);
            allRight &= results.values().stream().allMatch(Optional::isPresent);
        }
        return allRight ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private List<String> peers() {
        Set<String> known = job.job().peers().keySet();
        for (String peer : chosenPeers) {
            if (!known.contains(peer)) {
                throw new ParameterException(
                        spec.commandLine(), "there is no peer " + peer + Spelling.hint(peer, known));
            }
        }
        return chosenPeers.isEmpty() ? List.copyOf(known) : chosenPeers;
    }

    private void describeMachine() {
        List<String> flags = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("-X"))
                .toList();
        print(
                "Java %s on %s %s, %d cores, %s. Each peer has its own JVM.",
                Runtime.version(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors(),
                String.join(" ", flags));
        print("Rounds of %,d keys: %s of warm-up, then %d timed.", keys, Durations.format(warmUp), rounds);
    }

    private void report(int inFlight, Map<String, Optional<Rates>> results) {
        String baseline = job.job().baselines().get(0);
        Optional<Rates> base = results.getOrDefault(baseline, Optional.empty());
        print("%n%s, %,d in flight:%n", job.name().toLowerCase(Locale.ROOT), inFlight);
        print("| Peer | Events a second, median | Lowest | Highest | Ratio to %s | Answers |", baseline);
        print("| --- | ---: | ---: | ---: | ---: | --- |");
        results.forEach((peer, result) -> result.ifPresentOrElse(
                rates -> print(
                        "| %s | %,.0f | %,.0f | %,.0f | %s | exact |",
                        peer,
                        rates.median(),
                        rates.lowest(),
                        rates.highest(),
                        base.map(other -> String.format(Locale.ROOT, "%.2f", rates.median() / other.median()))
                                .orElse("")),
                () -> print("| %s | | | | | FAILED |", peer)));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
