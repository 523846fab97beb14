package dev.carousel.bus.component;

import org.jspecify.annotations.Nullable;

/**
 * How a graph is doing since it was deployed.
 *
 * @param events how many it has processed
 * @param trouble why it has stopped working, if it has
 */
public record GraphStatus(
        String name,
        long events,
        long setAside,
        long pendingDeadlines,
        long rowsHeld,
        @Nullable String trouble) {}
