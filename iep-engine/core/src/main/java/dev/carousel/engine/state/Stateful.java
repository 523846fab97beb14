package dev.carousel.engine.state;

/** Something that a checkpoint covers. What it writes is part of the checkpoint's format. */
public interface Stateful {
    /** Writes all that its future depends on. It is called only between steps. */
    void save(StateWriter out);

    /** Takes up what its like has saved. It is called only on one that is new. */
    void load(StateReader in);
}
