package dev.carousel.engine.state;

import static dev.carousel.engine.state.RowStore.NONE;

import java.util.Arrays;

/** Numbered, doubly linked lists of positions, in arrays. A position is in at most one of them. */
final class Lists {
    private static final int FIRST = 0;
    private static final int LAST = 1;
    private static final int SIZE = 2;
    private static final int MARKS = 3;
    private static final int HEAD_WIDTH = 4;

    private int[] heads = {};
    private int[] next = {};
    private int[] previous = {};

    void resize(int lists, int positions) {
        if (heads.length < lists * HEAD_WIDTH) {
            heads = Arrays.copyOf(heads, lists * HEAD_WIDTH);
        }
        if (next.length < positions) {
            next = Arrays.copyOf(next, positions);
            previous = Arrays.copyOf(previous, positions);
        }
    }

    int size(int list) {
        return heads[list * HEAD_WIDTH + SIZE];
    }

    int first(int list) {
        return size(list) == 0 ? NONE : heads[list * HEAD_WIDTH + FIRST];
    }

    int next(int position) {
        return next[position];
    }

    /** Sets bits that stay until the list next changes. */
    void mark(int list, int bits) {
        heads[list * HEAD_WIDTH + MARKS] |= bits;
    }

    int marks(int list) {
        return heads[list * HEAD_WIDTH + MARKS];
    }

    void append(int list, int position) {
        int head = list * HEAD_WIDTH;
        heads[head + MARKS] = 0;
        join(head, heads[head + SIZE]++ == 0 ? NONE : heads[head + LAST], position);
        join(head, position, NONE);
    }

    void remove(int list, int position) {
        int head = list * HEAD_WIDTH;
        join(head, previous[position], next[position]);
        heads[head + SIZE]--;
        heads[head + MARKS] = 0;
    }

    private void join(int head, int before, int after) {
        if (before == NONE) {
            heads[head + FIRST] = after;
        } else {
            next[before] = after;
        }
        if (after == NONE) {
            heads[head + LAST] = before;
        } else {
            previous[after] = before;
        }
    }
}
