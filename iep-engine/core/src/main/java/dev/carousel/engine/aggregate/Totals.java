package dev.carousel.engine.aggregate;

import org.jspecify.annotations.Nullable;

/** The results of a query's aggregate functions, by their position. */
public interface Totals {
    @Nullable
    Object result(int function);
}
