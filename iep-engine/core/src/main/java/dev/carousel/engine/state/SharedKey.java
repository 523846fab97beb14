package dev.carousel.engine.state;

import org.jspecify.annotations.Nullable;

/**
 * Lets the stores that hold the same rows, such as a window and a table of one stream, share the work on their key.
 * The first index that any of them has on a column of text becomes theirs. From then on each keeps that index's own
 * copy of the text, and its chain, so that a row which comes out of one finds its key in another without hashing it.
 */
public final class SharedKey {
    @Nullable
    Index index;

    /** Where the key is in a row; {@link RowStore#NONE} until there is an index. */
    int column = RowStore.NONE;

    // The stores of one stream are given the same row in turn.
    private @Nullable Object lastSought;
    private @Nullable Object lastOwn;
    private int lastChain = RowStore.NONE;

    /** The chain of a row's key in {@link #index}, or {@link RowStore#NONE}. */
    @SuppressWarnings("ReferenceEquality")
    int chainOf(Index in, Object text, int hint) {
        if (in.confirms(hint, text)) {
            return hint;
        }
        return text == lastSought && in.confirms(lastChain, lastOwn) ? lastChain : note(in, text, in.chainOf(text));
    }

    /** Notes where a text has just been found or put. */
    int note(Index in, Object text, int chain) {
        if (chain != RowStore.NONE) {
            lastSought = text;
            lastOwn = in.keyOf(chain);
            lastChain = chain;
        }
        return chain;
    }

    void offer(Index candidate, int keyColumn) {
        if (index == null) {
            index = candidate;
            column = keyColumn;
        }
    }
}
