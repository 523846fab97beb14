package dev.carousel.engine.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of a store, by position. Numbers are unboxed, so a row that waits for minutes costs the garbage collector
 * nothing but its text, and a walk through one column pulls no other through the cache.
 */
final class Cells {
    private final Storage storage;
    private int[] ints = {};
    private long[] longs = {};
    private @Nullable Object[] objects = {};
    private long[] nullBits = {};
    private boolean hasHadNull;

    Cells(Storage storage) {
        this.storage = storage;
    }

    boolean holdsObjects() {
        return storage == Storage.OBJECT;
    }

    void resize(int capacity) {
        switch (storage) {
            case INT -> ints = Arrays.copyOf(ints, capacity);
            case LONG, DOUBLE -> longs = Arrays.copyOf(longs, capacity);
            case OBJECT -> objects = Arrays.copyOf(objects, capacity);
        }
        nullBits = Arrays.copyOf(nullBits, capacity / Long.SIZE + 1);
    }

    /** Fills a position that is new, or has been released. */
    void put(int position, @Nullable Object value) {
        if (storage == Storage.OBJECT) {
            objects[position] = value;
        } else if (value == null) {
            nullBits[position / Long.SIZE] |= 1L << position;
            hasHadNull = true;
        } else if (storage == Storage.INT) {
            ints[position] = (Integer) value;
        } else {
            longs[position] = storage == Storage.LONG ? (Long) value : Double.doubleToRawLongBits((Double) value);
        }
    }

    void release(int position) {
        if (storage == Storage.OBJECT) {
            objects[position] = null;
        } else if (hasHadNull) {
            nullBits[position / Long.SIZE] &= ~(1L << position);
        }
    }

    @Nullable
    Object get(int position) {
        if (storage == Storage.OBJECT) {
            return objects[position];
        }
        if (hasHadNull && (nullBits[position / Long.SIZE] & (1L << position)) != 0) {
            return null;
        }
        if (storage == Storage.INT) {
            return ints[position];
        }
        return storage == Storage.LONG ? (Object) longs[position] : (Object) Double.longBitsToDouble(longs[position]);
    }
}
