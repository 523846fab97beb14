package dev.carousel.engine.sql;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * How an operator's rows lie when a graph's events are shared out by one key.
 *
 * @param columns those that hold the key; none if the rows have been shared out, but no longer say by what
 * @param everywhere whether each share has all the rows instead
 */
public record Keyed(Set<Integer> columns, boolean everywhere) {
    public static final Keyed EVERYWHERE = new Keyed(Set.of(), true);

    public static Keyed by(Set<Integer> columns) {
        return new Keyed(Set.copyOf(columns), false);
    }

    /** That of rows which come from any of these, with their columns unchanged. */
    public static Keyed common(List<Keyed> sources) {
        Set<Integer> columns = new HashSet<>(sources.get(0).columns);
        sources.forEach(source -> columns.retainAll(source.columns));
        return by(columns);
    }
}
