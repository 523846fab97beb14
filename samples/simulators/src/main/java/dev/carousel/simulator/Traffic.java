package dev.carousel.simulator;

import java.time.Duration;

/**
 * What happens on a simulated belt. The same traffic gives the same bags, with the same fates.
 *
 * @param rate bags checked in each second
 * @param loss the chance that a bag falls off before the last antenna
 * @param repeats the chance that an antenna reads a passing tag twice
 * @param travel how long a bag takes from the first antenna to the last
 * @param prefix what each tag starts with
 */
public record Traffic(double rate, double loss, double repeats, Duration travel, long seed, String prefix) {
    private static final int MAX_RATE = 100_000;

    /** @throws IllegalArgumentException with a message for the user */
    public Traffic {
        if (!(rate >= 0.001 && rate <= MAX_RATE)) {
            throw new IllegalArgumentException("rate must be from 0.001 to " + MAX_RATE + " bags a second");
        }
        checkChance("loss", loss);
        checkChance("repeats", repeats);
    }

    private static void checkChance(String name, double chance) {
        if (!(chance >= 0 && chance <= 1)) {
            throw new IllegalArgumentException(name + " must be a share from 0 to 1, such as 0.05");
        }
    }
}
