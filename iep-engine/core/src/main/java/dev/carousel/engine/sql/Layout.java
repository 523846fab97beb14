package dev.carousel.engine.sql;

import java.util.ArrayList;
import java.util.List;

/** What the {@link Frame} of one query must have room for. It grows while the query is planned. */
final class Layout {
    private final List<Cursor> cursors = new ArrayList<>();
    private int slots;
    private int numbers;

    /** A place in a query that walks a store's rows through an index. */
    static final class Cursor {
        final int number;
        final int store;
        int[] keyColumns = {};

        private Cursor(int number, int store) {
            this.number = number;
            this.store = store;
        }
    }

    Cursor newCursor(int store) {
        Cursor cursor = new Cursor(cursors.size(), store);
        cursors.add(cursor);
        return cursor;
    }

    /** Reserves a place for a value that lasts while a query runs. */
    int newSlot() {
        return slots++;
    }

    /** The same, for an int. */
    int newNumber() {
        return numbers++;
    }

    int numbers() {
        return numbers;
    }

    List<Cursor> cursors() {
        return cursors;
    }

    int slots() {
        return slots;
    }
}
