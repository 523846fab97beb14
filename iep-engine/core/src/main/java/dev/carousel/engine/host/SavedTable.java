package dev.carousel.engine.host;

import dev.carousel.event.Schema;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A table that a graph writes.
 *
 * @param database the name of a configured database; null for the server's own
 * @param shared whether other graphs may use it; otherwise its name is private to this graph
 * @param keep a row saved at t is present during [t, t + keep); null keeps it for ever
 * @param mirror whether it mirrors a relation, and so starts empty with each run
 * @param consulted whether the graph reads it too, and so holds its rows in memory
 */
public record SavedTable(
        String name,
        Schema schema,
        @Nullable String database,
        boolean shared,
        @Nullable Duration keep,
        boolean mirror,
        boolean consulted) {

    public SavedTable withConsulted(boolean readToo) {
        return new SavedTable(name, schema, database, shared, keep, mirror, readToo);
    }
}
