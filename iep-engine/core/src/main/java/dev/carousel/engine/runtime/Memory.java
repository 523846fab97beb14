package dev.carousel.engine.runtime;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What an operator remembers of the streams that drive it. An upgrade needs this much history to rebuild it.
 *
 * @param millis how old the events that make its state can be
 * @param onlyWaits whether it just holds events for that long, so that its state fits any other such time too
 */
public record Memory(long millis, boolean onlyWaits) {
    public static final Memory NONE = new Memory(0, false);

    /** Longer than any run, and yet safe to add up. */
    public static final Memory ALL = new Memory(Long.MAX_VALUE / 4096, false);

    /** @param span null for all */
    public static Memory of(@Nullable Duration span) {
        return span == null ? ALL : new Memory(span.toMillis(), false);
    }

    public static Memory ofWaiting(long millis) {
        return new Memory(millis, true);
    }
}
