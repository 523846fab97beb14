package dev.carousel.benchmark.harness;

import java.util.List;

/** A figure for each timed round, lowest first. */
public record Rates(List<Double> rounds) {
    public Rates {
        rounds = rounds.stream().sorted().toList();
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
