package dev.carousel.engine.aggregate;

import dev.carousel.engine.state.RowFailure;
import dev.carousel.engine.state.Stateful;
import org.jspecify.annotations.Nullable;

/** The running state of one aggregate function. It never sees NULL, and only removes what it was given. */
public interface Accumulator extends Stateful {
    void add(Object value);

    void remove(Object value);

    /** @throws RowFailure if the result does not fit its type */
    @Nullable
    Object result();
}
