package dev.carousel.engine.aggregate;

import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;

final class Count implements Accumulator {
    private long count;

    @Override
    public void add(Object value) {
        count++;
    }

    @Override
    public void remove(Object value) {
        count--;
    }

    @Override
    public Object result() {
        return count;
    }

    @Override
    public void save(StateWriter out) {
        out.number(count);
    }

    @Override
    public void load(StateReader in) {
        count = in.number();
    }
}
