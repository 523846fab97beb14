package dev.carousel.engine.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a store's rows by key. The rows of a key are chained by position, so a row needs no object of its own. */
public final class Index {
    private final int[] columns;
    private final Map<Object, Chain> chains = new HashMap<>();
    private final Links links = new Links();
    private @Nullable Chain[] chainAt = {};

    /** Follows the rows of one key. It is told of a row while that row can be read. */
    public interface Watcher {
        void added(int position);

        void removing(int position);
    }

    /** The rows of one key, oldest first. It ends with its last row. */
    public static final class Chain extends Links.Ends {
        private final Object key;
        private @Nullable List<Watcher> watchers;

        private Chain(Object key) {
            this.key = key;
        }

        public int oldest() {
            return first;
        }

        public int size() {
            return size;
        }

        public List<Watcher> watchers() {
            return watchers == null ? List.of() : watchers;
        }

        public void watch(Watcher watcher) {
            if (watchers == null) {
                watchers = new ArrayList<>();
            }
            watchers.add(watcher);
        }
    }

    Index(int[] columns, int capacity) {
        this.columns = columns.clone();
        resize(capacity);
    }

    /** The rows of a key that {@link Keys} made, or null if there are none. */
    public @Nullable Chain find(Object key) {
        return chains.get(key);
    }

    /** The position of a key's oldest row, or {@link RowStore#NONE}. */
    public int oldest(Object key) {
        Chain chain = chains.get(key);
        return chain == null ? RowStore.NONE : chain.first;
    }

    /** The position of the next row with the same key, or {@link RowStore#NONE}. */
    public int next(int position) {
        return links.next(position);
    }

    boolean isOn(int[] otherColumns) {
        return Arrays.equals(columns, otherColumns);
    }

    void resize(int capacity) {
        links.resize(capacity);
        chainAt = Arrays.copyOf(chainAt, capacity);
    }

    void add(int position, Row row) {
        Chain chain = chains.computeIfAbsent(Keys.of(row, columns), Chain::new);
        links.append(chain, position);
        chainAt[position] = chain;
        if (chain.watchers != null) {
            chain.watchers.forEach(watcher -> watcher.added(position));
        }
    }

    void remove(int position) {
        Chain chain = Objects.requireNonNull(chainAt[position]);
        if (chain.watchers != null) {
            chain.watchers.forEach(watcher -> watcher.removing(position));
        }
        chainAt[position] = null;
        links.remove(chain, position);
        if (chain.size == 0) {
            chains.remove(chain.key);
        }
    }
}
