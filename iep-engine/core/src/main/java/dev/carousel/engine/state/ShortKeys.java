package dev.carousel.engine.state;

import java.util.Arrays;

/**
 * A copy, by slot, of each key that fits in two longs: an integer, or text of up to 15 Latin-1 characters. A key that
 * was stored seconds ago has left the cache, and comparing with its copy spares fetching it.
 */
final class ShortKeys {
    private static final int LONGEST_TEXT = 15;
    /** Text has its length plus one in the top byte of its second long, so it is neither of these. */
    private static final long NOT_SHORT = 0;

    private static final long INTEGER = -1;

    private long[] copies = {};
    private long first;
    private long second;

    void resize(int slots) {
        copies = Arrays.copyOf(copies, 2 * slots);
    }

    void put(int slot, Object key) {
        pack(key);
        copies[2 * slot] = first;
        copies[2 * slot + 1] = second;
    }

    /** Whether this is the slot's key, and is short. */
    boolean matches(int slot, Object key) {
        pack(key);
        return second != NOT_SHORT && copies[2 * slot] == first && copies[2 * slot + 1] == second;
    }

    private void pack(Object key) {
        second = NOT_SHORT;
        if (key instanceof Integer number) {
            first = number;
            second = INTEGER;
        } else if (key instanceof String text && text.length() <= LONGEST_TEXT) {
            long low = 0;
            long high = 0;
            int bitsSeen = 0;
            for (int i = 0; i < text.length(); i++) {
                high = (high << Byte.SIZE) | (low >>> (Long.SIZE - Byte.SIZE));
                low = (low << Byte.SIZE) | text.charAt(i);
                bitsSeen |= text.charAt(i);
            }
            first = low;
            second = bitsSeen > 0xFF ? NOT_SHORT : high | ((text.length() + 1L) << (Long.SIZE - Byte.SIZE));
        }
    }
}
