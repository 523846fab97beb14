package dev.carousel.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.carousel.benchmark.harness.Rates;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One peer on one job, in a JVM of its own, so that no peer shapes another's compiled code or heap. */
record Trial(Jobs job, String peer, int keys, int inFlight, Duration warmUp, int rounds) {
    private static final String RATE = "rate ";

    /** The forked side. */
    public static void main(String[] args) throws Exception {
        Rates rates = Rates.measure(
                Jobs.valueOf(args[0]).job(),
                args[1],
                Integer.parseInt(args[2]),
                Integer.parseInt(args[3]),
                Duration.parse(args[4]),
                Integer.parseInt(args[5]));
        rates.rounds().forEach(rate -> System.out.println(RATE + rate));
    }

    /** Runs it with the flags of this JVM. Empty if it failed, which it will have explained on standard error. */
    Optional<Rates> fork() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Trial.class.getName()));
        Stream.<Object>of(job, peer, keys, inFlight, warmUp, rounds).forEach(word -> command.add(word.toString()));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<Double> rates = new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .filter(line -> line.startsWith(RATE))
                .map(line -> Double.valueOf(line.substring(RATE.length())))
                .toList();
        return process.waitFor() == 0 ? Optional.of(new Rates(rates)) : Optional.empty();
    }
}
