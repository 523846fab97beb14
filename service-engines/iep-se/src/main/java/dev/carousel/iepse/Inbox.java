package dev.carousel.iepse;

import dev.carousel.bus.UnavailableException;
import dev.carousel.iepse.job.Input;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a graph has accepted and not yet processed, for one spell between a start and a stop. Arrival times and the
 * graph's own readings of the clock are taken under one lock, so the graph never runs ahead of a waiting event.
 */
final class Inbox {
    /** Nothing announces that a slow route has caught up, so a waiting sender looks this often. */
    private static final long RECHECK_MILLIS = 10;

    record Arrival(Instant at, Input input) {}

    /**
     * @param until the time to move on to afterwards
     * @param last whether the inbox has closed
     */
    record Work(List<Arrival> arrivals, Instant until, boolean last) {}

    private final String graph;
    private final InstantSource clock;
    private final Limits limits;
    private final Supplier<@Nullable String> holdUp;
    private List<Arrival> arrivals = new ArrayList<>();
    private int waiting;
    private long accepted;
    private boolean working;
    private boolean open;
    private @Nullable String closedBecause;

    /** @param holdUp why no events should be accepted now, if there is a reason */
    Inbox(String graph, InstantSource clock, Limits limits, Supplier<@Nullable String> holdUp) {
        this.graph = graph;
        this.clock = clock;
        this.limits = limits;
        this.holdUp = holdUp;
    }

    /** The one place where input is accepted: once this returns, the sender is told that the whole batch is taken. */
    synchronized void accept(Input input) throws InterruptedException {
        long deadline = System.nanoTime() + limits.patience().toNanos();
        for (String obstacle = obstacle(input); obstacle != null; obstacle = obstacle(input)) {
            if (closedBecause != null || System.nanoTime() - deadline >= 0) {
                throw new UnavailableException("the graph " + graph + " " + obstacle);
            }
            wait(RECHECK_MILLIS);
        }
        arrivals.add(new Arrival(clock.instant(), input));
        waiting += input.size();
        accepted += input.size();
        notifyAll();
    }

    /** Waits for events, but not past a time. The work given before is now done. */
    synchronized Work take(Instant wakeAt) throws InterruptedException {
        working = false;
        while (arrivals.isEmpty() && closedBecause == null && clock.instant().isBefore(wakeAt)) {
            TimeUnit.MILLISECONDS.timedWait(
                    this, Duration.between(clock.instant(), wakeAt).toMillis());
        }
        Work work = new Work(arrivals, clock.instant(), closedBecause != null);
        arrivals = new ArrayList<>();
        waiting = 0;
        working = !work.last();
        notifyAll();
        return work;
    }

    synchronized void open() {
        open = true;
        working = true;
        notifyAll();
    }

    /** @param reason completes "the graph X ..." */
    synchronized void close(String reason) {
        closedBecause = reason;
        notifyAll();
    }

    synchronized boolean isIdle() {
        return closedBecause != null || (arrivals.isEmpty() && !working);
    }

    synchronized long accepted() {
        return accepted;
    }

    private @Nullable String obstacle(Input input) {
        if (closedBecause != null) {
            return closedBecause;
        }
        if (!open) {
            return "is starting";
        }
        // Replies and table changes are bounded by their jobs, and are often what events are being held up for.
        if (!(input instanceof Input.Events)) {
            return null;
        }
        // An empty inbox takes a batch of any size, which could otherwise never get in.
        if (waiting > 0 && waiting + input.size() > limits.inbox()) {
            return "has more events than it can keep up with";
        }
        return holdUp.get();
    }
}
