package dev.carousel.iepse;

import dev.carousel.bus.assembly.Route;
import dev.carousel.bus.component.GraphStatus;
import dev.carousel.bus.component.Unit;
import dev.carousel.bus.component.UnitContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One assembly's graphs, and its routes from any graph. */
final class IepUnit implements Unit {
    private static final long SETTLE_POLL_MILLIS = 5;

    private final UnitContext context;
    private final Services services;
    private final List<LiveGraph> graphs;
    private final Map<Route, Outbox> outboxes = new LinkedHashMap<>();
    private final List<Courier> couriers = new ArrayList<>();

    /** @param routes those that carry rows away from graphs */
    IepUnit(UnitContext context, List<LiveGraph> graphs, List<Route> routes, Services services) {
        this.context = context;
        this.services = services;
        this.graphs = List.copyOf(graphs);
        for (Route route : routes) {
            outboxes.put(
                    route,
                    services.outboxes()
                            .hold(
                                    context.assembly().name(),
                                    route,
                                    context.link(route).meter()));
        }
    }

    /** Waits until these units have nothing left to do but wait for failing destinations, or until time is up. */
    static void settle(Collection<IepUnit> units, Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        units.forEach(unit -> unit.couriers.forEach(Courier::hurry));
        while (System.nanoTime() - deadline < 0) {
            // A row could slip from a part not yet looked at into one already passed, but the count would show it.
            long before = units.stream().mapToLong(IepUnit::traffic).sum();
            if (units.stream().allMatch(IepUnit::isSettled)
                    && units.stream().mapToLong(IepUnit::traffic).sum() == before) {
                return;
            }
            Thread.sleep(SETTLE_POLL_MILLIS);
        }
    }

    @Override
    public void init() {
        services.units().add(this);
        graphs.forEach(graph -> graph.provide(context));
    }

    /** Graphs change saved tables and acknowledge events, so they wait until the rest of the assembly has started. */
    @Override
    public void start() {}

    @Override
    public void goLive() {
        graphs.forEach(LiveGraph::start);
        outboxes.forEach((route, outbox) -> couriers.add(new Courier(outbox, context.link(route))));
        couriers.forEach(Courier::start);
    }

    @Override
    public void stop() {
        graphs.forEach(graph -> graph.jobs().windDown());
    }

    @Override
    public void shutDown() throws InterruptedException {
        services.units().remove(this);
        // While the graphs still take input, so that rows on their way from one to another arrive.
        settle(List.of(this), services.limits().drain());
        for (LiveGraph graph : graphs) {
            graph.stop();
        }
        settle(List.of(this), services.limits().patience());
        couriers.forEach(Courier::askToStop);
        for (Courier courier : couriers) {
            courier.awaitStop();
        }
        couriers.clear();
    }

    @Override
    public List<String> undeploy() {
        List<String> losses = new ArrayList<>();
        for (Route route : outboxes.keySet()) {
            int undelivered = services.outboxes().release(context.assembly().name(), route);
            if (undelivered > 0) {
                losses.add(route + " had not delivered " + count(undelivered, "row") + "; see "
                        + services.asideLog().file());
            }
        }
        for (LiveGraph graph : graphs) {
            GraphStatus last = graph.status();
            if (last.pendingDeadlines() > 0) {
                losses.add(
                        "the graph " + last.name() + " dropped " + count(last.pendingDeadlines(), "pending deadline"));
            }
            losses.addAll(graph.discard());
        }
        return losses;
    }

    @Override
    public List<GraphStatus> graphs() {
        return graphs.stream().map(LiveGraph::status).toList();
    }

    private boolean isSettled() {
        return graphs.stream()
                        .allMatch(
                                graph -> graph.inbox().isIdle() && graph.jobs().isIdle())
                && outboxes.values().stream().allMatch(Outbox::isSettled);
    }

    private long traffic() {
        return graphs.stream().mapToLong(graph -> graph.inbox().accepted()).sum()
                + outboxes.values().stream().mapToLong(Outbox::offered).sum();
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
