package dev.carousel.iepse;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ArrivalClockTest {
    private long wallMillis = 1_000_000;
    private long steadyMillis = 5;
    private final ArrivalClock clock =
            new ArrivalClock(() -> Instant.ofEpochMilli(wallMillis), () -> TimeUnit.MILLISECONDS.toNanos(steadyMillis));

    @Test
    void itKeepsItsPaceWhenTheWallClockIsSetBackAndFollowsItForward() {
        assertThat(clock.millis()).isEqualTo(1_000_000);

        wallMillis = 400_000;
        steadyMillis += 100;
        assertThat(clock.millis()).isEqualTo(1_000_100);

        wallMillis = 2_000_000;
        assertThat(clock.millis()).isEqualTo(2_000_000);
    }
}
