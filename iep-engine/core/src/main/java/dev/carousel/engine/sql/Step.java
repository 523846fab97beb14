package dev.carousel.engine.sql;

/** What to do with the row on which a frame stands. */
interface Step {
    /** Returns false to stop the loops around it. */
    boolean run(Frame frame);
}
