package dev.carousel.iepse;

import java.time.Duration;

/**
 * How much may wait, and for how long.
 *
 * @param inbox the events that may wait for one graph
 * @param patience how long a sender waits for room before it is told to try again
 * @param slowRoute the rows waiting on a working route at which its graph holds senders back
 * @param outbox the rows that may wait on one route; any more are set aside
 * @param drain how long an orderly stop waits for rows to leave
 */
record Limits(int inbox, Duration patience, int slowRoute, int outbox, Duration drain) {
    static final Limits STANDARD = new Limits(50_000, Duration.ofSeconds(2), 50_000, 500_000, Duration.ofSeconds(10));
}
