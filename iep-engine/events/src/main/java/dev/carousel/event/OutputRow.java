package dev.carousel.event;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row as it leaves an operator.
 *
 * @param at the graph's time of its cause
 * @param output the operator's name
 * @param id opaque text that no other row has
 * @param change what happened to a row of a relation; null for an event of a stream
 */
public record OutputRow(
        Instant at,
        String output,
        String id,
        Event data,
        @Nullable Change change) {

    /** A row's entry into a relation, or its leaving. Both carry the same {@code seq}. */
    public record Change(boolean added, long seq) {
        public String op() {
            return added ? "+" : "-";
        }
    }

    /** The row as one line of JSON. */
    @Override
    public String toString() {
        return JsonEvents.write(this);
    }
}
