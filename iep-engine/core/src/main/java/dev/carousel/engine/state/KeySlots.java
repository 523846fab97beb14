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
    private static final long EMPTY = 0;

    // Senders choose the keys, so they must not be able to choose where those land. No result depends on it.
    private final int spread = System.identityHashCode(this) * 0x9E3779B9 | 1;
    private final Positions slots = new Positions();
    /** Keys whose hash code another key has too. */
    private final Map<Object, Integer> twins = new HashMap<>();
    /** Open addressing, at most half full. An entry is a hash above its slot plus one. */
    private long[] table = new long[2];

    private @Nullable Object[] keys = {};
    private int[] hashes = {};

    int capacity() {
        return slots.capacity();
    }

    /** Whether any number is a slot that holds this very object. */
    @SuppressWarnings("ReferenceEquality")
    boolean holds(int slot, Object key) {
        return slot >= 0 && slot < keys.length && keys[slot] == key;
    }

    Object keyIn(int slot) {
        return Objects.requireNonNull(keys[slot]);
    }

    /** A key's slot, or {@link RowStore#NONE}. */
    int find(Object key) {
        long entry = table[probe(hash(key))];
        if (entry != EMPTY && key.equals(keys[slotOf(entry)])) {
            return slotOf(entry);
        }
        return twins.isEmpty() ? NONE : twins.getOrDefault(key, NONE);
    }

    /** Gives a slot to a key that has none. */
    int add(Object key) {
        if (slots.isFull()) {
            grow();
        }
        int slot = slots.take();
        int hash = hash(key);
        keys[slot] = key;
        hashes[slot] = hash;
        int place = probe(hash);
        if (table[place] == EMPTY) {
            table[place] = ((long) hash << Integer.SIZE) | (slot + 1L);
        } else {
            twins.put(key, slot);
        }
        return slot;
    }

    void remove(int slot) {
        int place = probe(hashes[slot]);
        if (slotOf(table[place]) == slot) {
            closeGap(place);
        } else {
            twins.remove(keyIn(slot));
        }
        keys[slot] = null;
        slots.free(slot);
    }

    /** The place of the entry with this hash, or else the empty place where it belongs. */
    private int probe(int hash) {
        int place = home(hash);
        while (table[place] != EMPTY && hashOf(table[place]) != hash) {
            place = (place + 1) & (table.length - 1);
        }
        return place;
    }

    /** Empties a place, moving back each later entry that a search would otherwise no longer reach. */
    private void closeGap(int emptied) {
        int mask = table.length - 1;
        int gap = emptied;
        for (int place = (gap + 1) & mask; table[place] != EMPTY; place = (place + 1) & mask) {
            if (((place - home(hashOf(table[place]))) & mask) >= ((place - gap) & mask)) {
                table[gap] = table[place];
                gap = place;
            }
        }
        table[gap] = EMPTY;
    }

    private void grow() {
        int capacity = slots.grow();
        keys = Arrays.copyOf(keys, capacity);
        hashes = Arrays.copyOf(hashes, capacity);
        if (table.length < 2 * capacity) {
            long[] old = table;
            table = new long[Integer.highestOneBit(2 * capacity - 1) << 1];
            for (long entry : old) {
                if (entry != EMPTY) {
                    table[probe(hashOf(entry))] = entry;
                }
            }
        }
    }

    /** Different hash codes stay different: each step can be undone. */
    private int hash(Object key) {
        int hash = key.hashCode() * spread;
        return (hash ^ (hash >>> 15)) * 0x85EBCA6B;
    }

    private int home(int hash) {
        return hash >>> Integer.numberOfLeadingZeros(table.length - 1);
    }

    private static int hashOf(long entry) {
        return (int) (entry >>> Integer.SIZE);
    }

    private static int slotOf(long entry) {
        return (int) entry - 1;
    }
}
