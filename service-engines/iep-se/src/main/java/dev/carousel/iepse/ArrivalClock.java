package dev.carousel.iepse;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** The wall clock, except that it never goes back. If that is set back, this one keeps its pace and stays ahead. */
final class ArrivalClock implements InstantSource {
    private final InstantSource wall;
    private final LongSupplier nanoTime;
    private long offset = Long.MIN_VALUE;

    ArrivalClock(InstantSource wall, LongSupplier nanoTime) {
        this.wall = wall;
        this.nanoTime = nanoTime;
    }

    /** Carries that across a restart: the journal may hold later times than the wall clock now shows. */
    synchronized void notBefore(Instant time) {
        long behind = Duration.between(instant(), time).toMillis();
        offset += Math.max(0, behind);
    }

    @Override
    public synchronized Instant instant() {
        // Read first, so that a pause between the two readings cannot push this clock ahead.
        long wallMillis = wall.millis();
        long steady = TimeUnit.NANOSECONDS.toMillis(nanoTime.getAsLong());
        offset = Math.max(offset, wallMillis - steady);
        return Instant.ofEpochMilli(steady + offset);
    }
}
