package dev.carousel.engine.runtime;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an operator remembers of the streams that drive it. An upgrade needs this much history to rebuild it.
 *
 * @param millis how old the events that make its state can be
 * @param adjustable the options that can change while it keeps its state
 */
public record Memory(long millis, List<String> adjustable) {
    public static final Memory NONE = new Memory(0, List.of());

    /** Longer than any run, and yet safe to add up. */
    public static final Memory ALL = new Memory(Long.MAX_VALUE / 4096, List.of());

    /** @param span null for all */
    public static Memory of(@Nullable Duration span) {
        return span == null ? ALL : ofMillis(span.toMillis());
    }

    public static Memory ofMillis(long span) {
        return new Memory(span, List.of());
    }

    public Memory keptAcross(String... options) {
        return new Memory(millis, List.of(options));
    }
}
