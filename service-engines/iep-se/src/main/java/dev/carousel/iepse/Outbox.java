package dev.carousel.iepse;

import dev.carousel.bus.Batch;
import dev.carousel.bus.Port;
import dev.carousel.bus.component.RouteMeter;
import dev.carousel.event.OutputRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The messages that wait on one route, oldest first. A graph adds to it and never waits. It outlasts a stop, and passes
 * to the next version of its assembly if that has the same route.
 */
final class Outbox {
    private final String route;
    private final Limits limits;
    private final AsideLog asideLog;
    private final Deque<Batch.Rows> messages = new ArrayDeque<>();
    private RouteMeter meter;
    private long offered;
    private volatile int rows;
    private volatile boolean flowing;

    Outbox(String route, RouteMeter meter, Limits limits, AsideLog asideLog) {
        this.route = route;
        this.meter = meter;
        this.limits = limits;
        this.asideLog = asideLog;
    }

    String route() {
        return route;
    }

    synchronized void reportTo(RouteMeter current) {
        meter = current;
        meter.waiting(rows);
    }

    /** The one place where a graph's output is handed over. */
    synchronized void offer(Batch.Rows output) {
        offered += output.size();
        if (rows >= limits.outbox()) {
            setAside(output, "the route already has " + limits.outbox() + " rows waiting");
            return;
        }
        messages.addAll(output.messages());
        count(output.size());
        notifyAll();
    }

    /** The oldest messages that can travel as one batch: at least one. They stay here until they are removed. */
    synchronized Batch.Rows peek(int maxRows) {
        Batch.Rows first = messages.getFirst();
        if (first.port().is(Port.Trait.BATCHED)) {
            return first;
        }
        List<OutputRow> batch = new ArrayList<>();
        for (Batch.Rows message : messages) {
            if (batch.size() >= maxRows || !message.port().equals(first.port())) {
                break;
            }
            batch.addAll(message.rows());
        }
        return new Batch.Rows(first.port(), batch);
    }

    synchronized void removeDelivered(int delivered) {
        for (int left = delivered; left > 0; ) {
            left -= removeFirst().size();
        }
    }

    synchronized void setAsideFirst(String reason) {
        setAside(removeFirst(), reason);
    }

    /** @return how many rows there were */
    synchronized int setAsideAll(String reason) {
        int all = rows;
        while (!messages.isEmpty()) {
            setAsideFirst(reason);
        }
        return all;
    }

    /** Whether a courier is at work, and has not failed at its last try. */
    void flowing(boolean now) {
        flowing = now;
    }

    /** Only a slow destination holds its graph back. A dead one must not, or it would block all the others. */
    boolean isBehind() {
        return flowing && rows >= limits.slowRoute();
    }

    /** Whether there is nothing to be gained by waiting. */
    boolean isSettled() {
        return isEmpty() || !flowing;
    }

    boolean isEmpty() {
        return rows == 0;
    }

    synchronized long offered() {
        return offered;
    }

    private Batch.Rows removeFirst() {
        Batch.Rows first = messages.removeFirst();
        count(-first.size());
        return first;
    }

    private void setAside(Batch.Rows message, String reason) {
        message.rows().forEach(row -> asideLog.add(route, reason, row.toString()));
        meter.setAside(message.size());
    }

    private synchronized void count(int change) {
        rows += change;
        meter.waiting(rows);
    }
}
