package dev.carousel.cluster.node;

import dev.carousel.cluster.state.Edit;
import java.util.List;
import java.util.Optional;

/**
 * What a node tells all others, twice a second and at each change. Times are in milliseconds, by its own clock.
 *
 * @param life differs at each start
 * @param key the fingerprint of its key
 * @param actedOn the id of the last state that it has tried to bring about
 * @param overridden the edits that it has seen lose a conflict
 * @param refusal of the last state that it would not take; empty if there was none
 */
public record Heartbeat(
        String node,
        String life,
        String url,
        String key,
        long version,
        String actedOn,
        Load load,
        List<Report> agents,
        List<Gap> gaps,
        List<Edit> overridden,
        String refusal) {
    static final int MAX_REASON_LENGTH = 400;

    /** @param cpu the share of the machine that the server uses, from 0 to 1 */
    public record Load(double cpu, long heapBytes, long eventsPerSecond) {}

    /**
     * An agent that the node has, or has been unable to start.
     *
     * @param digest of the version that it runs; empty if it only holds the agent's state
     * @param since when it began to run there without a break
     * @param failure why it does not run the wanted version; empty if it does, or has yet to try
     * @param trouble what is wrong with its graph or its routes; empty if nothing is
     */
    public record Report(
            String name, String digest, long since, long events, long rowsHeld, String failure, String trouble) {
        public boolean isRunning() {
            return !digest.isEmpty();
        }
    }

    public Optional<Report> agent(String name) {
        return agents.stream().filter(agent -> agent.name().equals(name)).findFirst();
    }
}
