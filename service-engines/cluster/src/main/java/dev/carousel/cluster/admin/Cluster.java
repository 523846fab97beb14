package dev.carousel.cluster.admin;

import dev.carousel.bus.BusException;
import dev.carousel.cluster.admin.ClusterStatus.AgentStatus;
import dev.carousel.cluster.file.ClusterFile;
import dev.carousel.cluster.file.Sources;
import dev.carousel.cluster.node.AgentHost;
import dev.carousel.cluster.node.Node;
import dev.carousel.cluster.state.Edit;
import dev.carousel.cluster.state.State;
import dev.carousel.cluster.state.Wanted;
import dev.carousel.dds.types.EventType;
import dev.carousel.dds.types.TypesFile;
import dev.carousel.source.Spelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/**
 * A cluster, through one of its nodes. A change is checked, signed and published, and then waits for the nodes that are
 * up to act on it. One that is refused is a {@link BusException} or an
 * {@link dev.carousel.source.InvalidSourceException}, and is not published. Thread-safe.
 */
public final class Cluster {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long BETWEEN_LOOKS_MILLIS = 10;
    private static final int MAX_SUMMARY_LENGTH = 300;

    private final Node node;
    private final AgentHost host;

    public Cluster(Node node, AgentHost host) {
        this.node = node;
        this.host = host;
    }

    public ClusterStatus status() {
        return new Survey(node).status();
    }

    /** The catalogue. */
    public List<EventType> types() {
        return node.state().wanted().types();
    }

    /** Adds a file's types to the catalogue, or their new members. */
    public Result define(Sources file, Order order) throws InterruptedException {
        return change(order, survey -> {
            Wanted old = survey.state().wanted();
            return Proposal.ofTypes(old, TypesFile.read(file.root(), old.types()));
        });
    }

    /** Makes a file's agents the cluster's only ones. */
    public Result apply(Sources file, Order order) throws InterruptedException {
        return change(order, survey -> {
            Wanted old = survey.state().wanted();
            return Proposal.ofAgents(old, ClusterFile.read(file, old, host::check), survey.agents(), order.force());
        });
    }

    /** @param drain true to move the agents off a node that do not name it, and false to let it take agents again */
    public Result drain(String name, boolean drain, Order order) throws InterruptedException {
        return change(order, survey -> {
            Wanted old = survey.state().wanted();
            if (!survey.nodeNames().contains(name) && !old.drained().contains(name)) {
                throw new BusException("there is no node " + name + Spelling.hint(name, survey.nodeNames()));
            }
            return Proposal.ofDraining(old, name, drain);
        });
    }

    private Result change(Order order, Function<Survey, Proposal> propose) throws InterruptedException {
        if (!order.dryRun() && !node.settings().key().canSign()) {
            throw new BusException("the node " + node.settings().name() + " has only the public half of the cluster's"
                    + " key; use a node that has the whole key");
        }
        Survey before = new Survey(node);
        State state = before.state();
        if (order.base().orElse(state.version()) != state.version()) {
            throw new BusException("the cluster is at " + state.edit() + ", and not at version "
                    + order.base().orElseThrow());
        }
        Proposal proposal = propose.apply(before);
        List<String> changes = new ArrayList<>(proposal.changes());
        before.conflicts().forEach(lost -> changes.add("the conflict is settled: " + lost + " stays overridden"));
        List<String> warnings = new ArrayList<>(proposal.warnings());
        if (order.dryRun()) {
            return new Result(state.version(), false, changes, warnings, List.of());
        }
        State next = state;
        if (!changes.isEmpty()) {
            String summary = StringUtils.abbreviate(String.join("; ", changes), MAX_SUMMARY_LENGTH);
            String by = StringUtils.abbreviate(order.user(), 64) + " on "
                    + node.settings().name();
            next = state.next(proposal.wanted(), by, summary, before.conflicts());
            node.publish(state, next);
        }
        List<String> failures = awaitEffect(next.edit(), warnings);
        return new Result(next.version(), !changes.isEmpty(), changes, warnings, failures);
    }

    private List<String> awaitEffect(Edit edit, List<String> warnings) throws InterruptedException {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            Survey now = new Survey(node);
            if (!now.state().knows(edit)) {
                return List.of("it conflicts with " + now.state().edit()
                        + ", which has overridden it; look at that, and try again");
            }
            List<AgentStatus> agents = now.agents();
            boolean done = now.laggards().isEmpty() && agents.stream().noneMatch(AgentStatus::isUnderWay);
            if (done || System.nanoTime() > end) {
                List<String> failures = new ArrayList<>();
                now.laggards().forEach(name -> failures.add("the node " + name + " has not acted on it yet"));
                for (AgentStatus agent : agents) {
                    if (agent.state().equals("failed") || agent.isUnderWay()) {
                        failures.add(agent.toString());
                    } else if (!agent.note().isEmpty()) {
                        warnings.add("warning: " + agent);
                    }
                }
                return failures;
            }
            Thread.sleep(BETWEEN_LOOKS_MILLIS);
        }
    }
}
