package dev.carousel.cluster.state;

import dev.carousel.event.ColumnType;
import java.time.Instant;

/**
 * The change that made a version of the state.
 *
 * @param id no other edit has it
 * @param by who made it, and through which node
 * @param at in milliseconds
 */
public record Edit(long version, String id, String by, long at, String summary) {
    @Override
    public String toString() {
        return "version " + version + " (" + summary + ", by " + by + " at "
                + ColumnType.TIMESTAMP.format(Instant.ofEpochMilli(at)) + ")";
    }
}
