package dev.carousel.engine.aggregate;

import dev.carousel.engine.state.Values;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The running aggregates of the rows that share a key. A row takes part through its <em>contribution</em>: its key's
 * values, then one argument for each function, NULL where the function is to skip it.
 */
public final class Group {
    public static final Comparator<Group> BY_KEY = Comparator.comparing(group -> group.key, Values::compare);

    private static final Object[] NO_KEY = {};

    private final List<@Nullable Object> key;
    private final Accumulator[] accumulators;
    private long size;

    Group(@Nullable Object[] key, List<AggregateFunction> functions, Removal removal) {
        this.key = Arrays.asList(key);
        this.accumulators = new Accumulator[functions.size()];
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i] = functions.get(i).start(removal);
        }
    }

    /** The one group of a query that has no GROUP BY. */
    public static Group ungrouped(List<AggregateFunction> functions, Removal removal) {
        return new Group(NO_KEY, functions, removal);
    }

    public List<@Nullable Object> key() {
        return key;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void add(@Nullable Object[] contribution) {
        size++;
        for (int i = 0; i < accumulators.length; i++) {
            Object argument = contribution[key.size() + i];
            if (argument != null) {
                accumulators[i].add(argument);
            }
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

    public @Nullable Object result(int function) {
        return accumulators[function].result();
    }
}
