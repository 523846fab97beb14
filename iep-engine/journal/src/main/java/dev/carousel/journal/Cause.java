package dev.carousel.journal;

import java.time.Instant;

/** Whatever can make a graph act. Its output is a function of these and their times, and of nothing else. */
public sealed interface Cause permits Input, Deployment, Cause.ClockMove, Cause.Restart {
    /** Time has passed a deadline. */
    record ClockMove() implements Cause {}

    /**
     * The graph runs again after a stop, a kill or an upgrade.
     *
     * @param since how far its time had got, which may be past the entry before
     */
    record Restart(Instant since) implements Cause {}
}
