package dev.carousel.engine.state;

import dev.carousel.event.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows in the order in which they were added. Each has a position, which holds until it is removed. Adding, removing
 * and looking up by an {@link Index} take constant time, and a row is no object: it lies in arrays, a column in each.
 */
public final class RowStore {
    /** The position of no row. */
    public static final int NONE = -1;

    private final Positions positions = new Positions();
    private final Cells[] columns;
    private final SharedKey key;
    private int[] chainHints = {};
    private long[] seqs = {};
    private long[] times = {};
    private Index[] indexes = {};

    public RowStore(List<Storage> columns) {
        this(columns, new SharedKey());
    }

    public RowStore(Schema schema, SharedKey key) {
        this(schema.columns().stream().map(column -> Storage.of(column.type())).toList(), key);
    }

    private RowStore(List<Storage> columns, SharedKey key) {
        this.columns = columns.stream().map(Cells::new).toArray(Cells[]::new);
        this.key = key;
    }

    /** The index on these columns, shared by all who ask for it. With no columns, all rows have the one key. */
    public Index indexOn(int... keyColumns) {
        for (Index index : indexes) {
            if (index.isOn(keyColumns)) {
                return index;
            }
        }
        Index index = new Index(keyColumns, positions.capacity());
        for (int position = oldest(); position != NONE; position = next(position)) {
            index.add(position, row(position), NONE);
        }
        indexes = Arrays.copyOf(indexes, indexes.length + 1);
        indexes[indexes.length - 1] = index;
        if (keyColumns.length == 1 && keyColumns[0] >= 0 && columns[keyColumns[0]].holdsObjects()) {
            key.offer(index, keyColumns[0]);
        }
        return index;
    }

    /** Adds a row as the newest, and returns its position. */
    public int add(Row row) {
        if (positions.isFull()) {
            grow();
        }
        int position = positions.take();
        seqs[position] = row.seq();
        times[position] = row.at();
        int chain = NONE;
        for (int column = 0; column < columns.length; column++) {
            Object value = row.values()[column];
            if (column == key.column && key.index != null && value instanceof String) {
                chain = key.index.confirms(row.chainHint(), value) ? row.chainHint() : key.index.chainOf(value);
                value = chain == NONE ? value : key.index.keyOf(chain);
            }
            columns[column].put(position, value);
        }
        chainHints[position] = chain;
        for (Index index : indexes) {
            index.add(position, row, index == key.index ? chain : NONE);
        }
        return position;
    }

    public void remove(int position) {
        for (Index index : indexes) {
            index.remove(position);
        }
        for (Cells column : columns) {
            column.release(position);
        }
        positions.free(position);
    }

    /** Removes a row and returns it. */
    public Row take(int position) {
        Row row = row(position);
        remove(position);
        return row;
    }

    public int size() {
        return positions.size();
    }

    /** The position of the oldest row, or {@link #NONE}. */
    public int oldest() {
        return positions.oldest();
    }

    /** The position of the row that was added after this one, or {@link #NONE}. */
    public int next(int position) {
        return positions.next(position);
    }

    /** When the oldest row reaches an age; {@link Long#MAX_VALUE} if there is no row. */
    public long whenOldestIs(long age) {
        return size() == 0 ? Long.MAX_VALUE : times[oldest()] + age;
    }

    public Row row(int position) {
        @Nullable Object[] values = new Object[columns.length];
        for (int column = 0; column < values.length; column++) {
            values[column] = columns[column].get(position);
        }
        return new Row(seqs[position], times[position], values, chainHints[position]);
    }

    /** Gives each row, oldest first. */
    public void forEach(Consumer<Row> action) {
        for (int position = oldest(); position != NONE; position = next(position)) {
            action.accept(row(position));
        }
    }

    public long seq(int position) {
        return seqs[position];
    }

    /** One value of a row; the column may be {@link Row#SEQ} or {@link Row#AT}. */
    public @Nullable Object get(int position, int column) {
        return column >= 0 ? columns[column].get(position) : Long.valueOf((column == Row.SEQ ? seqs : times)[position]);
    }

    private void grow() {
        int capacity = positions.grow();
        chainHints = Arrays.copyOf(chainHints, capacity);
        seqs = Arrays.copyOf(seqs, capacity);
        times = Arrays.copyOf(times, capacity);
        for (Cells column : columns) {
            column.resize(capacity);
        }
        for (Index index : indexes) {
            index.resize(capacity);
        }
    }
}
