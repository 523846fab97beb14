package dev.carousel.engine.state;

import dev.carousel.event.Schema;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows in the order in which they were added. Each has a position, which holds until it is removed. Adding, removing
 * and looking up by an {@link Index} take constant time.
 *
 * <p>Freed positions are reused oldest first, so a store whose rows leave in order of age walks its arrays as a ring.
 */
public final class RowStore {
    /** The position of no row. */
    public static final int NONE = -1;

    private static final int FIRST_CAPACITY = 16;

    private final Cells cells;
    private final Links links = new Links();
    private final Links.Ends used = new Links.Ends();
    private final Links.Ends free = new Links.Ends();
    private Index[] indexes = {};

    public RowStore(List<Storage> columns) {
        cells = new Cells(columns);
    }

    public RowStore(Schema schema) {
        this(schema.columns().stream().map(column -> Storage.of(column.type())).toList());
    }

    /** The index on these columns, shared by all who ask for it. With no columns, all rows have the one key. */
    public Index indexOn(int... columns) {
        for (Index index : indexes) {
            if (index.isOn(columns)) {
                return index;
            }
        }
        Index index = new Index(columns, used.size + free.size);
        for (int position = oldest(); position != NONE; position = next(position)) {
            index.add(position, row(position));
        }
        indexes = Arrays.copyOf(indexes, indexes.length + 1);
        indexes[indexes.length - 1] = index;
        return index;
    }

    /** Adds a row as the newest, and returns its position. */
    public int add(Row row) {
        if (free.size == 0) {
            grow();
        }
        int position = free.first;
        links.remove(free, position);
        links.append(used, position);
        cells.put(position, row);
        for (Index index : indexes) {
            index.add(position, row);
        }
        return position;
    }

    public void remove(int position) {
        for (Index index : indexes) {
            index.remove(position);
        }
        cells.release(position);
        links.remove(used, position);
        links.append(free, position);
    }

    /** Removes a row and returns it. */
    public Row take(int position) {
        Row row = row(position);
        remove(position);
        return row;
    }

    public int size() {
        return used.size;
    }

    /** The position of the oldest row, or {@link #NONE}. */
    public int oldest() {
        return used.first;
    }

    /** The position of the row that was added after this one, or {@link #NONE}. */
    public int next(int position) {
        return links.next(position);
    }

    /** When the oldest row reaches an age; {@link Long#MAX_VALUE} if there is no row. */
    public long whenOldestIs(long age) {
        return used.size == 0 ? Long.MAX_VALUE : cells.at(used.first) + age;
    }

    public Row row(int position) {
        return cells.row(position);
    }

    public long seq(int position) {
        return cells.seq(position);
    }

    /** One value of a row; the column may be {@link Row#SEQ} or {@link Row#AT}. */
    public @Nullable Object get(int position, int column) {
        return cells.get(position, column);
    }

    private void grow() {
        int capacity = Math.max(FIRST_CAPACITY, used.size + used.size / 2);
        cells.resize(capacity);
        links.resize(capacity);
        for (Index index : indexes) {
            index.resize(capacity);
        }
        for (int position = used.size; position < capacity; position++) {
            links.append(free, position);
        }
    }
}
