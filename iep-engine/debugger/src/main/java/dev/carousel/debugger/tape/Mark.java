package dev.carousel.debugger.tape;

import dev.carousel.engine.trace.Tracer;

/**
 * A place from which a tape can be played.
 *
 * @param entry the last that is behind it
 * @param clock the graph's time there; {@link Tracer#CLOCK_NOT_SET} at the very beginning
 * @param events how many came before it
 */
public record Mark(long entry, long clock, long events) {
    static final Mark BEGINNING = new Mark(-1, Tracer.CLOCK_NOT_SET, 0);

    /** Whether the graph has no past at this place. */
    public boolean isBeginning() {
        return clock == Tracer.CLOCK_NOT_SET;
    }

    /** Comes after each step that is behind the mark, and after no other. */
    public Position boundary() {
        return new Position(entry + 1, 0);
    }
}
