package dev.carousel.engine.trace;

/** Follows a run step by step. It is called on the run's thread, and may read the run but not drive it. */
public interface Tracer {
    /** The clock of a graph that follows stamps, until its first event is released. */
    long CLOCK_NOT_SET = Long.MIN_VALUE;

    /** How much to tell of a step. Each depth costs more than the one before. */
    enum Depth {
        /** Only that it was taken. */
        NONE,
        /** Its facts. */
        FLOW,
        /** The same facts, with their {@link Evidence} and all that they cite. */
        DETAIL
    }

    /** Asked once for each step, before anything is told of it. */
    Depth depthAt(long clock);

    void stepped(TracedStep step);
}
