package dev.carousel.journal;

import java.time.Duration;

/** How much of a journal to keep, with its checkpoints. What recovery needs is kept regardless. */
public record Retention(Duration age, long bytes) {}
