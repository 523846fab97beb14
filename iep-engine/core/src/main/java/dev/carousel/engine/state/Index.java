package dev.carousel.engine.state;

import static dev.carousel.engine.state.RowStore.NONE;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds a store's rows by key. Each key that has rows has a <em>chain</em> of them, oldest first. A chain is known by a
 * small number, which is given to another key once its last row has left.
 */
public final class Index {
    private final int[] columns;
    private final KeySlots keys = new KeySlots();
    private final Lists chains = new Lists();
    private int[] chainAt = {};
    private Watcher[] watchers = {};
    private int nextMark = 1;

    /** Follows every chain. It is told of a row while that row is in its chain and can be read. */
    public interface Watcher {
        void added(int chain, int position);

        void removing(int chain, int position);
    }

    Index(int[] columns, int capacity) {
        this.columns = columns.clone();
        resize(capacity);
    }

    /** The chain of a key that {@link Keys} made, or {@link RowStore#NONE} if it has no rows. */
    public int chainOf(Object key) {
        return keys.find(key);
    }

    /** Whether a hint is right, and the value is this index's own copy of that key. It does not read the value. */
    public boolean confirms(int hint, @Nullable Object value) {
        return keys.holds(hint, value);
    }

    public int size(int chain) {
        return chains.size(chain);
    }

    public int oldestIn(int chain) {
        return chains.first(chain);
    }

    /** The position of a key's oldest row, or {@link RowStore#NONE}. */
    public int oldest(Object key) {
        int chain = chainOf(key);
        return chain == NONE ? NONE : oldestIn(chain);
    }

    /** The position of the next row with the same key, or {@link RowStore#NONE}. */
    public int next(int position) {
        return chains.next(position);
    }

    public void watch(Watcher watcher) {
        watchers = Arrays.copyOf(watchers, watchers.length + 1);
        watchers[watchers.length - 1] = watcher;
    }

    /** A mark of the caller's own, to put on chains. Once all 32 are given out, further ones never stick. */
    public int newMark() {
        int mark = nextMark;
        nextMark <<= 1;
        return mark;
    }

    public void mark(int chain, int mark) {
        chains.mark(chain, mark);
    }

    /** Whether a chain has been marked, and has not changed since. */
    public boolean hasMark(int chain, int mark) {
        return (chains.marks(chain) & mark) != 0;
    }

    Object keyOf(int chain) {
        return keys.keyIn(chain);
    }

    boolean isOn(int[] otherColumns) {
        return Arrays.equals(columns, otherColumns);
    }

    void resize(int capacity) {
        chainAt = Arrays.copyOf(chainAt, capacity);
        chains.resize(keys.capacity(), capacity);
    }

    /** @param knownChain the chain of the row's key if the caller has found it, or else {@link RowStore#NONE} */
    void add(int position, Row row, int knownChain) {
        int chain = knownChain == NONE ? findOrStart(Keys.of(row, columns)) : knownChain;
        chains.append(chain, position);
        chainAt[position] = chain;
        for (Watcher watcher : watchers) {
            watcher.added(chain, position);
        }
    }

    void remove(int position) {
        int chain = chainAt[position];
        for (Watcher watcher : watchers) {
            watcher.removing(chain, position);
        }
        chains.remove(chain, position);
        if (chains.size(chain) == 0) {
            keys.remove(chain);
        }
    }

    private int findOrStart(Object key) {
        int chain = keys.find(key);
        if (chain == NONE) {
            chain = keys.add(key);
            chains.resize(keys.capacity(), chainAt.length);
        }
        return chain;
    }
}
