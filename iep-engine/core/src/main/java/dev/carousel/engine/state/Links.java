package dev.carousel.engine.state;

import static dev.carousel.engine.state.RowStore.NONE;

import java.util.Arrays;

/** Doubly linked lists of positions. A position is in at most one of them. */
final class Links {
    private int[] neighbours = {};

    /** The ends of one list. */
    static class Ends {
        int first = NONE;
        int last = NONE;
        int size;
    }

    void resize(int capacity) {
        neighbours = Arrays.copyOf(neighbours, capacity * 2);
    }

    int next(int position) {
        return neighbours[position * 2];
    }

    void append(Ends list, int position) {
        join(list, list.last, position);
        join(list, position, NONE);
        list.size++;
    }

    void remove(Ends list, int position) {
        join(list, neighbours[position * 2 + 1], next(position));
        list.size--;
    }

    private void join(Ends list, int before, int after) {
        if (before == NONE) {
            list.first = after;
        } else {
            neighbours[before * 2] = after;
        }
        if (after == NONE) {
            list.last = before;
        } else {
            neighbours[after * 2 + 1] = before;
        }
    }
}
