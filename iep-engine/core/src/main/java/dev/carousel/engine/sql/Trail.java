package dev.carousel.engine.sql;

import dev.carousel.engine.trace.Evidence;
import java.util.ArrayList;
import java.util.List;

/** What an inspected query has found on the way to the row on which it stands, and at the end of each such way. */
final class Trail {
    private final List<Evidence> path = new ArrayList<>();
    private final List<Evidence> results = new ArrayList<>();
    private List<Evidence> nearestMiss = List.of();

    int length() {
        return path.size();
    }

    /** Goes back to where it had this length, and from there to something else. */
    void branch(int length, Evidence found) {
        path.subList(length, path.size()).clear();
        path.add(found);
    }

    Evidence since(int length) {
        return Evidence.join(path.subList(length, path.size()));
    }

    void miss() {
        if (path.size() >= nearestMiss.size()) {
            nearestMiss = List.copyOf(path);
        }
    }

    void result() {
        results.add(since(0));
    }

    /** The evidence for each result, or with none, for the nearest miss. */
    List<Evidence> evidence() {
        return results.isEmpty() ? List.of(Evidence.join(nearestMiss)) : results;
    }
}
