package dev.carousel.engine.runtime;

import dev.carousel.engine.host.OperatorInfo;
import dev.carousel.engine.state.Keys;
import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import dev.carousel.engine.state.Values;
import dev.carousel.engine.trace.Fact;
import dev.carousel.engine.trace.Note;
import dev.carousel.source.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Events happen at their own stamps. They are held, and released in order once no earlier one is to be expected. How
 * often the host moves the time makes no difference.
 */
final class EventTime implements Timing {
    private static final long EARLIEST = Instant.parse("0001-01-01T00:00:00Z").toEpochMilli();

    private final Scheduler scheduler;
    private final Map<Node, Progress> inputs = new LinkedHashMap<>();
    private final PriorityQueue<Held> held =
            new PriorityQueue<>(Comparator.comparingLong(Held::stamp).thenComparingLong(Held::number));
    private final long[] heldCounts;
    private long now;
    /** All up to this time has been released. */
    private long released = Progress.UNKNOWN;

    private long ceiling = Operator.NEVER;
    private long taken;
    private boolean begun;

    /** @param number keeps equal stamps in their order of arrival */
    private record Held(
            long stamp, long number, Node input, @Nullable Object[] values) {}

    EventTime(Scheduler scheduler, long now) {
        this.scheduler = scheduler;
        this.now = now;
        this.heldCounts = new long[scheduler.nodes().size()];
        for (Node node : scheduler.nodes()) {
            if (node.operator() instanceof StampedInput input) {
                inputs.put(node, new Progress(input, now));
            }
        }
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void advanceTo(long arrival) {
        scheduler.checkCall(now, arrival);
        do {
            now = Math.min(arrival, nextChange());
            releaseUpTo(allowed());
        } while (now < arrival);
    }

    @Override
    public void take(Node input, @Nullable Object[] values) {
        Progress progress = inputs.get(input);
        if (progress == null) {
            admit(Math.max(now, released), input, values);
        } else if (values[progress.input.column()] instanceof Long stamp && isInTime(stamp, progress.input)) {
            progress.saw(stamp, now);
            admit(stamp, input, values);
        } else {
            setAside(input, values, whyNotInTime(input, progress.input, values));
        }
        releaseUpTo(allowed());
    }

    @Override
    public void restarted(long arrival) {
        scheduler.checkCall(now, arrival);
        inputs.values().forEach(input -> input.restarted(now, arrival));
        now = arrival;
    }

    @Override
    public long nextDeadline() {
        long awaited = Math.min(
                begun ? scheduler.nextDeadline() : Operator.NEVER,
                held.isEmpty() ? Operator.NEVER : held.element().stamp());
        if (awaited == Operator.NEVER || awaited <= released) {
            return awaited == Operator.NEVER ? awaited : now;
        }
        long change = nextChange();
        return change == Operator.NEVER ? now + Math.max(0, awaited - allowed()) : change;
    }

    @Override
    public boolean hasBegun() {
        return begun;
    }

    @Override
    public long heldFor(Node input) {
        return heldCounts[input.position];
    }

    @Override
    public long nextHeldFor(Node input) {
        return held.stream()
                .filter(event -> event.input().equals(input))
                .mapToLong(Held::stamp)
                .min()
                .orElse(Operator.NEVER);
    }

    @Override
    public void save(StateWriter out) {
        out.number(released);
        out.flag(begun);
        out.each(inputs.entrySet(), input -> {
            out.text(input.getKey().info().name());
            input.getValue().save(out);
        });
        out.each(heldInOrder(), event -> {
            out.number(event.stamp());
            out.text(event.input().info().name());
            out.values(event.values());
        });
    }

    @Override
    public void load(StateReader in) {
        released = in.number();
        begun = in.flag();
        in.each(() ->
                Objects.requireNonNull(inputs.get(scheduler.node(in.text()))).load(in));
        in.each(() -> hold(in.number(), Objects.requireNonNull(scheduler.node(in.text())), in.values()));
    }

    /** Goes on from where another version of the graph has got to. Events held for inputs that are gone are dropped. */
    void takeOver(Timing earlier) {
        begun = earlier.hasBegun();
        released = scheduler.now();
        if (earlier instanceof EventTime old) {
            released = old.released;
            old.inputs.forEach((node, progress) -> {
                Progress own = inputs.get(scheduler.node(node.info().name()));
                if (own != null) {
                    own.load(StateReader.of(progress::save));
                }
            });
            for (Held event : old.heldInOrder()) {
                OperatorInfo was = event.input().info();
                Node input = scheduler.node(was.name());
                if (input != null && Refit.suitsInput(was, input.info())) {
                    hold(
                            event.stamp(),
                            input,
                            Refit.between(was.schema(), input.info().schema()).apply(event.values()));
                }
            }
        }
    }

    /** From now on, no event later than this is released. */
    void stopAt(long time) {
        ceiling = time;
    }

    void releaseUpTo(long time) {
        released = Math.max(released, Math.min(time, ceiling));
        while (!held.isEmpty() && held.element().stamp() <= released) {
            Held event = held.remove();
            heldCounts[event.input().position]--;
            if (!begun) {
                begun = true;
                scheduler.beginAt(event.stamp());
            }
            scheduler.advanceTo(event.stamp());
            if (event.input().isTraced()) {
                event.input()
                        .witness()
                        .explain(Note.that("released it, as the graph's clock had reached its time")
                                .routine()
                                .about(Keys.ofAll(event.values())));
            }
            event.input().emit(event.values());
            scheduler.stepFrom(event.input());
        }
        if (begun) {
            scheduler.advanceTo(released);
        }
    }

    /** The least that any busy input allows. When all are idle, time goes on from the one that spoke last. */
    private long allowed() {
        long least = Operator.NEVER;
        for (Progress input : inputs.values()) {
            least = input.isIdle(now) ? least : Math.min(least, input.allows(now));
        }
        if (least != Operator.NEVER) {
            return least;
        }
        if (!begun && held.isEmpty()) {
            return Progress.UNKNOWN;
        }
        return Collections.max(
                        inputs.values(),
                        Comparator.comparing(Progress::hasSeenAny).thenComparing(Progress::lastArrival))
                .extrapolated(now);
    }

    private long nextChange() {
        long next = Operator.NEVER;
        for (Progress input : inputs.values()) {
            next = Math.min(next, input.nextChange(now));
        }
        return next;
    }

    private boolean isInTime(long stamp, StampedInput input) {
        return stamp >= Math.max(released, EARLIEST) && stamp <= now + input.skew();
    }

    private String whyNotInTime(Node node, StampedInput input, @Nullable Object[] values) {
        String column = node.info().schema().column(input.column()).name();
        if (!(values[input.column()] instanceof Long stamp)) {
            return column + " is NULL, so the event has no time";
        }
        if (stamp < EARLIEST) {
            return column + " is before the year 1";
        }
        return stamp < released
                ? "late: " + column + " is " + span(released - stamp) + " behind the graph's clock"
                : "from the future: " + column + " is " + span(stamp - now) + " ahead of its arrival, and skew allows "
                        + span(input.skew());
    }

    private void setAside(Node input, @Nullable Object[] values, String reason) {
        input.setAside(Values.toEvent(input.info().schema(), values), reason);
        scheduler.stepFrom(input);
    }

    private void admit(long stamp, Node input, @Nullable Object[] values) {
        hold(stamp, input, values);
        if (input.isTraced()) {
            Note note = Note.that(
                    "received it at {}, and held it until the graph's clock would reach {}",
                    Instant.ofEpochMilli(now),
                    Instant.ofEpochMilli(stamp));
            input.witness()
                    .record(
                            Fact.Outcome.HELD,
                            note.on(Values.toEvent(input.info().schema(), values))
                                    .about(Keys.ofAll(values))
                                    .until(stamp));
        }
        scheduler.arrived(input);
    }

    private void hold(long stamp, Node input, @Nullable Object[] values) {
        held.add(new Held(stamp, ++taken, input, values));
        heldCounts[input.position]++;
    }

    private List<Held> heldInOrder() {
        return held.stream().sorted(held.comparator()).toList();
    }

    private static String span(long millis) {
        return Durations.roughly(Duration.ofMillis(millis));
    }
}
