package dev.carousel.engine.state;

import org.jspecify.annotations.Nullable;

/**
 * An event or a row inside a graph. Its values are in the form of {@link Values}, and are never changed.
 *
 * @param seq its identity among the rows of the operator that made it
 * @param at when it happened, or entered its relation or table
 */
public record Row(long seq, long at, @Nullable Object[] values) {
    /** The column number under which a row's {@code seq} can be read and indexed. */
    public static final int SEQ = -1;
    /** The column number under which a row's {@code at} can be read and indexed. */
    public static final int AT = -2;

    public @Nullable Object get(int column) {
        return column >= 0 ? values[column] : Long.valueOf(column == SEQ ? seq : at);
    }
}
