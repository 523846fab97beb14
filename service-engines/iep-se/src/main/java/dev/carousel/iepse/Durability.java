package dev.carousel.iepse;

import dev.carousel.journal.Retention;
import java.time.Duration;

/**
 * How each graph's journal is kept.
 *
 * @param checkpointEvery the events and rows after which a checkpoint is due, and so how much a restart replays
 */
public record Durability(Retention retention, long checkpointEvery) {
    public static final Durability STANDARD = new Durability(new Retention(Duration.ofDays(7), 1L << 30), 500_000);
}
