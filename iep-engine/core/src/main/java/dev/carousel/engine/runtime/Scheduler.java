package dev.carousel.engine.runtime;

import dev.carousel.engine.host.SavedTable;
import dev.carousel.engine.host.ServiceCall;
import dev.carousel.engine.host.SetAside;
import dev.carousel.event.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Owns a run's clock and takes its steps. A step is all the deadlines due at one time, or one input. In a step, each
 * operator that has something to do runs once, after all those that it depends on.
 */
public final class Scheduler {
    private final String idPrefix;
    private final Map<String, Table> tablesByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Table[] tables;
    private final Node[] nodes;
    private final int[] stageStart;
    private final BitSet awake = new BitSet();
    private final Outbox outbox = new Outbox();
    private final List<Consumer<SetAside>> setAsideListeners = new ArrayList<>();
    private final List<Consumer<ServiceCall>> callListeners = new ArrayList<>();
    private long now;
    // A deadline that was put off leaves this too early, which costs one empty step.
    private long nothingDueBefore = Operator.NEVER;
    private boolean inDeadlineStep;
    private boolean delivering;

    public Scheduler(Blueprint blueprint, long start, String idPrefix) {
        this.idPrefix = idPrefix;
        this.now = start;
        for (SavedTable table : blueprint.tables()) {
            tablesByName.put(table.name(), new Table(table));
        }
        tables = tablesByName.values().toArray(Table[]::new);
        List<Node> made = new ArrayList<>();
        for (Blueprint.Placement placement : blueprint.operators()) {
            made.add(new Node(this, placement, made));
        }
        nodes = made.toArray(Node[]::new);
        stageStart = new int[nodes.length];
        int loopEnd = 0;
        for (Node node : nodes) {
            stageStart[node.position] = node.position < loopEnd ? stageStart[node.position - 1] : node.position;
            loopEnd = Math.max(loopEnd, node.position + node.loopLength);
            node.consult(blueprint.operators().get(node.position).lookups().stream()
                    .map(made::get)
                    .toList());
            node.due = node.operator().nextDeadline();
            nothingDueBefore = Math.min(nothingDueBefore, node.due);
        }
    }

    public List<Node> nodes() {
        return List.of(nodes);
    }

    public Table table(String name) {
        Table table = tablesByName.get(name);
        if (table == null) {
            throw new IllegalArgumentException("the graph saves no table " + name + ", only " + tablesByName.keySet());
        }
        return table;
    }

    public long now() {
        return now;
    }

    public void onSetAside(Consumer<SetAside> listener) {
        setAsideListeners.add(listener);
    }

    public void onCall(Consumer<ServiceCall> listener) {
        callListeners.add(listener);
    }

    /** Moves the clock, taking a step at each deadline on the way, and at {@code time} itself. */
    public void advanceTo(long time) {
        if (delivering) {
            throw new IllegalStateException("a listener cannot drive the graph that is calling it");
        }
        if (time < now) {
            throw new IllegalArgumentException(
                    "the clock cannot go back from " + Instant.ofEpochMilli(now) + " to " + Instant.ofEpochMilli(time));
        }
        while (nothingDueBefore <= time) {
            setClock(nothingDueBefore);
            nothingDueBefore = Operator.NEVER;
            for (Node node : nodes) {
                if (node.due <= now) {
                    wake(node);
                } else {
                    nothingDueBefore = Math.min(nothingDueBefore, node.due);
                }
            }
            step(true);
        }
        setClock(time);
    }

    /** Takes the step for an input that has just been handed to this node. */
    public void stepFrom(Node node) {
        wake(node);
        step(false);
    }

    void wake(Node node) {
        awake.set(stageStart[node.position]);
    }

    boolean inDeadlineStep() {
        return inDeadlineStep;
    }

    String idPrefix() {
        return idPrefix;
    }

    Outbox outbox() {
        return outbox;
    }

    void setAside(String operator, Event row, String reason) {
        outbox.post(setAsideListeners, new SetAside(Instant.ofEpochMilli(now), operator, row, reason));
    }

    void call(String operator, long number, Event request) {
        outbox.post(callListeners, new ServiceCall(Instant.ofEpochMilli(now), operator, number, request));
    }

    private void setClock(long time) {
        if (time > now) {
            now = time;
            for (Table table : tables) {
                table.expire(time);
            }
        }
    }

    private void step(boolean ofDeadlines) {
        inDeadlineStep = ofDeadlines;
        for (int position = awake.nextSetBit(0); position >= 0; position = awake.nextSetBit(position + 1)) {
            Node node = nodes[position];
            if (node.loopLength == 0) {
                run(node, false);
            } else {
                goRound(position, position + node.loopLength);
            }
        }
        awake.clear();
        delivering = true;
        try {
            outbox.deliver();
        } finally {
            delivering = false;
        }
    }

    /** Runs the rest of a loop depth first, so that each row has been saved before the next one is looked up. */
    private void goRound(int from, int end) {
        boolean more = from < end;
        while (more) {
            more = run(nodes[from], true);
            goRound(from + 1, end);
        }
    }

    private boolean run(Node node, boolean oneEvent) {
        boolean more = node.run(oneEvent);
        nothingDueBefore = Math.min(nothingDueBefore, node.due);
        return more;
    }
}
