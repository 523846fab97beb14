package dev.carousel.engine.aggregate;

import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import dev.carousel.engine.state.Stateful;
import dev.carousel.engine.state.Values;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The running aggregates of the rows that share a key. A row takes part through its <em>contribution</em>: its key's
 * values, then one argument for each function, NULL where the function is to skip it.
 */
public final class Group implements Totals, Stateful {
    public static final Comparator<Group> BY_KEY = Comparator.comparing(group -> group.key, Values::compare);

    private final List<@Nullable Object> key;
    private final Accumulator[] accumulators;
    private long size;

    Group(List<@Nullable Object> key, List<AggregateFunction> functions, Removal removal) {
        this.key = key;
        this.accumulators = new Accumulator[functions.size()];
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i] = functions.get(i).start(removal);
        }
    }

    /** The one group of a query that has no GROUP BY. */
    public static Group ungrouped(List<AggregateFunction> functions, Removal removal) {
        return new Group(List.of(), functions, removal);
    }

    public List<@Nullable Object> key() {
        return key;
    }

    /** How many contributions it has. */
    public long size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    void add(@Nullable Object[] contribution) {
        size++;
        for (int function = 0; function < accumulators.length; function++) {
            add(function, contribution[key.size() + function]);
        }
    }

    /** Gives one function its argument, for a caller that never asks whether the group is empty. */
    public void add(int function, @Nullable Object argument) {
        if (argument != null) {
            accumulators[function].add(argument);
        }
    }

    public void remove(@Nullable Object[] contribution) {
        size--;
        for (int i = 0; i < accumulators.length; i++) {
            Object argument = contribution[key.size() + i];
            if (argument != null) {
                accumulators[i].remove(argument);
            }
        }
    }

    @Override
    public @Nullable Object result(int function) {
        return accumulators[function].result();
    }

    @Override
    public void save(StateWriter out) {
        out.number(size);
        for (Accumulator accumulator : accumulators) {
            accumulator.save(out);
        }
    }

    @Override
    public void load(StateReader in) {
        size = in.number();
        for (Accumulator accumulator : accumulators) {
            accumulator.load(in);
        }
    }
}
