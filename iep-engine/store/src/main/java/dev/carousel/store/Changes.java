package dev.carousel.store;

import dev.carousel.engine.host.TableRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What has happened to one table since it was last written. */
final class Changes {
    private final List<TableRow> added = new ArrayList<>();
    private final Set<Long> removed = new HashSet<>();

    void add(TableRow row) {
        added.add(row);
    }

    void remove(long id) {
        removed.add(id);
    }

    /** The highest id used, even if its row has gone; 0 if none was. */
    long lastId() {
        return added.isEmpty() ? 0 : added.get(added.size() - 1).id();
    }

    /** The new rows that are still there, given that those saved up to {@code expiry} have left. */
    List<TableRow> rowsToInsert(Instant expiry) {
        return added.stream()
                .filter(row -> row.at().isAfter(expiry) && (removed.isEmpty() || !removed.contains(row.id())))
                .toList();
    }

    /** The removed rows that were written earlier. */
    List<Long> idsToDelete() {
        long firstNew = added.isEmpty() ? Long.MAX_VALUE : added.get(0).id();
        return removed.stream().filter(id -> id < firstNew).sorted().toList();
    }
}
