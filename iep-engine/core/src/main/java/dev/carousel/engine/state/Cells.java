package dev.carousel.engine.state;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a store's rows, by position. Numbers are unboxed, and each row's lie side by side, so that a row which
 * waits for minutes costs the garbage collector nothing but its text.
 */
final class Cells {
    private static final int SEQ = 0;
    private static final int AT = 1;
    private static final int NULL_BITS = 2;

    private final Storage[] storage;
    private final int[] offsets;
    private final int wordsPerRow;
    private final int objectsPerRow;
    private long[] words = {};
    private @Nullable Object[] objects = {};

    Cells(List<Storage> columns) {
        storage = columns.toArray(Storage[]::new);
        offsets = new int[storage.length];
        int wordCount = NULL_BITS + (storage.length + Long.SIZE - 1) / Long.SIZE;
        int objectCount = 0;
        for (int column = 0; column < storage.length; column++) {
            offsets[column] = storage[column] == Storage.OBJECT ? objectCount++ : wordCount++;
        }
        wordsPerRow = wordCount;
        objectsPerRow = objectCount;
    }

    void resize(int capacity) {
        words = Arrays.copyOf(words, Math.multiplyExact(capacity, wordsPerRow));
        objects = Arrays.copyOf(objects, Math.multiplyExact(capacity, objectsPerRow));
    }

    void put(int position, Row row) {
        int base = position * wordsPerRow;
        words[base + SEQ] = row.seq();
        words[base + AT] = row.at();
        for (int column = 0; column < storage.length; column++) {
            Object value = row.values()[column];
            if (storage[column] == Storage.OBJECT) {
                objects[position * objectsPerRow + offsets[column]] = value;
            } else if (value == null) {
                words[nullWord(base, column)] |= 1L << column;
            } else {
                words[nullWord(base, column)] &= ~(1L << column);
                words[base + offsets[column]] =
                        value instanceof Double real ? Double.doubleToRawLongBits(real) : ((Number) value).longValue();
            }
        }
    }

    void release(int position) {
        Arrays.fill(objects, position * objectsPerRow, (position + 1) * objectsPerRow, null);
    }

    long seq(int position) {
        return words[position * wordsPerRow + SEQ];
    }

    long at(int position) {
        return words[position * wordsPerRow + AT];
    }

    @Nullable
    Object get(int position, int column) {
        if (column < 0) {
            return column == Row.SEQ ? seq(position) : at(position);
        }
        Storage kind = storage[column];
        if (kind == Storage.OBJECT) {
            return objects[position * objectsPerRow + offsets[column]];
        }
        int base = position * wordsPerRow;
        if ((words[nullWord(base, column)] & (1L << column)) != 0) {
            return null;
        }
        long word = words[base + offsets[column]];
        if (kind == Storage.INT) {
            return (int) word;
        }
        return kind == Storage.LONG ? (Object) word : (Object) Double.longBitsToDouble(word);
    }

    Row row(int position) {
        @Nullable Object[] values = new Object[storage.length];
        for (int column = 0; column < values.length; column++) {
            values[column] = get(position, column);
        }
        return new Row(seq(position), at(position), values);
    }

    private static int nullWord(int base, int column) {
        return base + NULL_BITS + column / Long.SIZE;
    }
}
