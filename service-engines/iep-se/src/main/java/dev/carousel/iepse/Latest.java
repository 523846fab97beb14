package dev.carousel.iepse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The last hundred of something. Thread-safe: a reader holds a writer up only while it copies the references. */
final class Latest<T> {
    static final int KEPT = 100;

    private final Deque<T> items = new ArrayDeque<>();

    synchronized void addAll(List<T> more) {
        for (int i = Math.max(0, more.size() - KEPT); i < more.size(); i++) {
            if (items.size() == KEPT) {
                items.removeFirst();
            }
            items.addLast(more.get(i));
        }
    }

    /** Oldest first. */
    synchronized List<T> list() {
        return List.copyOf(items);
    }

    synchronized void clear() {
        items.clear();
    }
}
