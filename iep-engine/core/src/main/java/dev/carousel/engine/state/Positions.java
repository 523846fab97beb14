package dev.carousel.engine.state;

/**
 * Hands out places in arrays, and knows the order in which they were taken. Freed places are reused oldest first, so
 * things that leave in order of age go round their arrays as a ring, and neighbours in time are neighbours in memory.
 */
final class Positions {
    private static final int USED = 0;
    private static final int FREE = 1;
    private static final int FIRST_CAPACITY = 16;

    private final Lists lists = new Lists();
    private int capacity;

    Positions() {
        lists.resize(2, 0);
    }

    int capacity() {
        return capacity;
    }

    int size() {
        return lists.size(USED);
    }

    boolean isFull() {
        return size() == capacity;
    }

    /** Adds room, and returns the new capacity. */
    int grow() {
        int old = capacity;
        capacity = Math.max(FIRST_CAPACITY, old + old / 2);
        lists.resize(2, capacity);
        for (int position = old; position < capacity; position++) {
            lists.append(FREE, position);
        }
        return capacity;
    }

    int take() {
        int position = lists.first(FREE);
        lists.remove(FREE, position);
        lists.append(USED, position);
        return position;
    }

    void free(int position) {
        lists.remove(USED, position);
        lists.append(FREE, position);
    }

    int oldest() {
        return lists.first(USED);
    }

    int next(int position) {
        return lists.next(position);
    }
}
