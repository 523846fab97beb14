package dev.carousel.engine.state;

import static dev.carousel.engine.state.RowStore.NONE;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives each key a small number, its slot, under which all else about it can lie in arrays. A {@link HashMap} would
 * scatter an object for each key over the heap, and with many keys the cache misses on those are most of a graph's time.
 */
final class KeySlots {
    /** Hash codes that differ only in these low bits, as those of serial numbers do, get neighbouring buckets. */
    private static final int NEAR_BITS = 10;

    private static final int FIRST_CAPACITY = 16;

    // Senders choose the keys, so they must not be able to choose where those land. No result depends on it.
    private final int spread = System.identityHashCode(this) * 0x9E3779B9 | 1;
    /** Keys whose hash code another key has too. */
    private final Map<Object, Integer> twins = new HashMap<>();

    private final ShortKeys shortKeys = new ShortKeys();
    private int[] firstInBucket = {NONE};
    private int[] nextInBucket = {};
    private int[] hashes = {};
    private @Nullable Object[] keys = {};
    private int size;
    private int lastGiven;

    int capacity() {
        return keys.length;
    }

    /** Whether any number is a slot that holds this very object. */
    @SuppressWarnings("ReferenceEquality")
    boolean holds(int slot, @Nullable Object key) {
        return slot >= 0 && slot < keys.length && keys[slot] == key && key != null;
    }

    Object keyIn(int slot) {
        return Objects.requireNonNull(keys[slot]);
    }

    /** A key's slot, or {@link RowStore#NONE}. */
    int find(Object key) {
        int slot = withHash(key.hashCode());
        if (slot != NONE && (shortKeys.matches(slot, key) || key.equals(keys[slot]))) {
            return slot;
        }
        return twins.isEmpty() ? NONE : twins.getOrDefault(key, NONE);
    }

    /** Gives a slot to a key that has none. */
    int add(Object key) {
        int slot = nextFree();
        size++;
        keys[slot] = key;
        shortKeys.put(slot, key);
        hashes[slot] = key.hashCode();
        if (withHash(hashes[slot]) == NONE) {
            link(slot);
        } else {
            twins.put(key, slot);
        }
        return slot;
    }

    void remove(int slot) {
        if (withHash(hashes[slot]) == slot) {
            unlink(slot);
        } else {
            twins.remove(keyIn(slot));
        }
        keys[slot] = null;
        size--;
    }

    /** Goes round the slots in order, so that keys which come together lie together, in whatever order others left. */
    private int nextFree() {
        // With an eighth free, the search takes eight steps on average at worst.
        if (size >= keys.length - keys.length / 8) {
            lastGiven = keys.length - 1;
            grow();
        }
        do {
            lastGiven = lastGiven + 1 == keys.length ? 0 : lastGiven + 1;
        } while (keys[lastGiven] != null);
        return lastGiven;
    }

    private int withHash(int hash) {
        int slot = firstInBucket[bucketOf(hash)];
        while (slot != NONE && hashes[slot] != hash) {
            slot = nextInBucket[slot];
        }
        return slot;
    }

    private void link(int slot) {
        int bucket = bucketOf(hashes[slot]);
        nextInBucket[slot] = firstInBucket[bucket];
        firstInBucket[bucket] = slot;
    }

    private void unlink(int slot) {
        int bucket = bucketOf(hashes[slot]);
        int before = firstInBucket[bucket];
        if (before == slot) {
            firstInBucket[bucket] = nextInBucket[slot];
            return;
        }
        while (nextInBucket[before] != slot) {
            before = nextInBucket[before];
        }
        nextInBucket[before] = nextInBucket[slot];
    }

    private void grow() {
        int capacity = Math.max(FIRST_CAPACITY, keys.length + keys.length / 2);
        keys = Arrays.copyOf(keys, capacity);
        hashes = Arrays.copyOf(hashes, capacity);
        shortKeys.resize(capacity);
        int[] oldFirst = firstInBucket;
        int[] oldNext = nextInBucket;
        nextInBucket = new int[capacity];
        firstInBucket = new int[Integer.highestOneBit(capacity) << 2];
        Arrays.fill(firstInBucket, NONE);
        for (int first : oldFirst) {
            for (int slot = first; slot != NONE; slot = oldNext[slot]) {
                link(slot);
            }
        }
    }

    private int bucketOf(int hash) {
        int far = (hash >>> NEAR_BITS) * spread;
        far = (far ^ (far >>> 15)) * 0x85EBCA6B;
        return ((far ^ (far >>> 16)) + hash) & (firstInBucket.length - 1);
    }
}
