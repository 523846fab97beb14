package dev.carousel.benchmark.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The events a second of each timed round, slowest first. */
public record Rates(List<Double> rounds) {
    public Rates {
        rounds = rounds.stream().sorted().toList();
    }

    /** Runs whole rounds for at least the warm-up, and then the timed ones. Every round's answers are checked. */
    public static <E> Rates measure(Job<E> job, String peerName, int keys, int inFlight, Duration warmUp, int rounds)
            throws Exception {
        Job.Workload<E> workload = job.workload(keys, inFlight);
        try (Peer<E> peer = job.start(peerName)) {
            long start = System.nanoTime();
            do {
                workload.runOn(peer);
            } while (System.nanoTime() - start < warmUp.toNanos());
            List<Double> rates = new ArrayList<>();
            for (int round = 0; round < rounds; round++) {
                System.gc();
                rates.add(workload.runOn(peer));
            }
            return new Rates(rates);
        }
    }

    public double median() {
        return (rounds.get(rounds.size() / 2) + rounds.get((rounds.size() - 1) / 2)) / 2;
    }

    public double lowest() {
        return rounds.get(0);
    }

    public double highest() {
        return rounds.get(rounds.size() - 1);
    }
}
