package dev.carousel.bus.component;

import java.util.List;

/**
 * One component's share of a deployed assembly, with JBI's life cycle. Every unit of an assembly is initialised before
 * any starts, and stopped before any shuts down, so a message always finds its provider. A unit that has shut down may
 * be initialised again. A failed {@link #init} is followed by {@link #shutDown}, and a failed {@link #start} by
 * {@link #stop}.
 */
public interface Unit {
    /** Begins to provide its endpoints. */
    void init() throws Exception;

    /** Begins to take messages from the outside, and to send. */
    void start() throws Exception;

    /** Every unit has started. Whatever would be hard to take back waits for this. */
    default void goLive() {}

    /** Takes no more from the outside. */
    void stop() throws Exception;

    /** Finishes its work. Its endpoints are withdrawn afterwards. */
    void shutDown() throws Exception;

    /**
     * Lets go of everything.
     *
     * @return what was lost by it, for the user
     */
    default List<String> undeploy() {
        return List.of();
    }

    /** The graphs of some other assembly have come, gone or changed. */
    default void portsChanged() {}

    /** Any thread may ask, at any time. */
    default List<GraphStatus> graphs() {
        return List.of();
    }
}
