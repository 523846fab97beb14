package dev.carousel.iepse;

import dev.carousel.bus.Batch;
import dev.carousel.bus.GraphAddress;
import dev.carousel.bus.Port;
import dev.carousel.bus.Reasons;
import dev.carousel.bus.component.GraphStatus;
import dev.carousel.bus.component.UnitContext;
import dev.carousel.engine.Graph;
import dev.carousel.engine.GraphRun;
import dev.carousel.iepse.job.Input;
import dev.carousel.iepse.job.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A graph on the wall clock, with the one thread that drives it. Its state lasts from a stop to the next start. */
final class LiveGraph {
    private static final Logger LOG = LoggerFactory.getLogger(LiveGraph.class);
    /** Saved rows expire by the graph's clock, so it moves even when nothing is due. */
    private static final Duration LONGEST_SLEEP = Duration.ofSeconds(1);

    private record Source(Port port, List<Outbox> outboxes) {}

    private final Graph graph;
    private final Services services;
    private final SavedTables tables;
    private final Job jobs;
    private final List<Source> sources;
    private volatile Inbox inbox;
    private volatile GraphStatus status;
    private @Nullable Thread thread;

    // The thread's own while it runs.
    private final List<Source> unsubscribed = new ArrayList<>();
    private @Nullable GraphRun run;
    private long events;
    private long setAside;

    LiveGraph(Graph graph, Job jobs, Services services) {
        this.graph = graph;
        this.jobs = jobs;
        this.services = services;
        this.tables = new SavedTables(graph, services);
        this.sources = Ports.of(graph).stream()
                .filter(port -> !port.is(Port.Trait.TABLE))
                .map(port -> new Source(port, services.outboxes().fedBy(GraphAddress.of(port))))
                .toList();
        this.inbox = newInbox();
        this.status = new GraphStatus(graph.name(), 0, 0, 0, 0, null);
    }

    /** Senders can now find the inputs, and wait there for {@link #start}. */
    void provide(UnitContext context) {
        Inbox current = newInbox();
        inbox = current;
        for (Source source : sources) {
            Port port = source.port();
            if (port.is(Port.Trait.INPUT)) {
                // All are made to fit before any is accepted.
                context.provide(
                        port,
                        batch -> current.accept(new Input.Events(
                                port.operator(),
                                batch.events().stream()
                                        .map(port.schema()::adopt)
                                        .toList())));
            }
        }
    }

    void start() {
        tables.attach();
        if (run == null) {
            run = newRun();
        }
        GraphRun current = run;
        publishStatus(current);
        thread = new Thread(() -> drive(current), "graph " + graph.name());
        thread.setDaemon(true);
        inbox.open();
        thread.start();
        jobs.start(inbox::accept);
    }

    /** Refuses further input, and processes all that it has accepted. */
    void stop() throws InterruptedException {
        jobs.stop();
        inbox.close("is stopped");
        if (thread != null) {
            thread.join();
            thread = null;
        }
    }

    /** @return what was lost by it, for the user */
    List<String> discard() {
        if (run != null) {
            run.close();
        }
        tables.detach();
        return jobs.discard();
    }

    Job jobs() {
        return jobs;
    }

    Inbox inbox() {
        return inbox;
    }

    GraphStatus status() {
        GraphStatus last = status;
        return last.trouble() != null
                ? last
                : new GraphStatus(
                        last.name(),
                        last.events(),
                        last.setAside() + jobs.setAside(),
                        last.pendingDeadlines(),
                        last.rowsHeld(),
                        jobs.trouble());
    }

    private Inbox newInbox() {
        return new Inbox(graph.name(), services.clock(), services.limits(), this::holdUp);
    }

    private @Nullable String holdUp() {
        return routesAreBehind() ? "is waiting for a slow destination" : jobs.obstacle();
    }

    private boolean routesAreBehind() {
        for (Source source : sources) {
            for (Outbox outbox : source.outboxes()) {
                if (outbox.isBehind()) {
                    return true;
                }
            }
        }
        return false;
    }

    private GraphRun newRun() {
        String idPrefix = graph.name() + ":" + services.runNumbers().next() + ":";
        GraphRun fresh = graph.start(services.clock().instant(), idPrefix);
        tables.follow(fresh);
        jobs.follow(fresh);
        fresh.onSetAside(aside -> {
            setAside++;
            services.asideLog()
                    .add(
                            "iep:" + graph.name() + "/" + aside.operator(),
                            aside.reason(),
                            aside.row().toString());
        });
        unsubscribed.clear();
        unsubscribed.addAll(sources);
        return fresh;
    }

    private void drive(GraphRun current) {
        try {
            Inbox.Work work;
            do {
                Instant latest = current.now().plus(LONGEST_SLEEP);
                work = inbox.take(current.nextDeadline().filter(latest::isAfter).orElse(latest));
                subscribeNewRoutes(current);
                process(work, current);
                publishStatus(current);
            } while (!work.last());
        } catch (InterruptedException | RuntimeException | Error e) {
            // Its state may be half changed, so the next start begins afresh.
            run = null;
            inbox.close("has failed");
            status = new GraphStatus(graph.name(), events, setAside, 0, 0, Reasons.of(e));
            LOG.error("The graph {} has failed; stop and start its assembly to run it afresh", graph.name(), e);
            current.close();
        }
    }

    /** An operator makes output rows only once some route wants them. */
    private void subscribeNewRoutes(GraphRun current) {
        unsubscribed.removeIf(source -> {
            if (source.outboxes().isEmpty()) {
                return false;
            }
            current.subscribe(source.port().operator(), rows -> {
                Batch.Rows output = new Batch.Rows(source.port(), rows);
                source.outboxes().forEach(outbox -> outbox.offer(output));
            });
            return true;
        });
    }

    private void process(Inbox.Work work, GraphRun current) {
        for (Inbox.Arrival arrival : work.arrivals()) {
            Input input = arrival.input();
            input.applyTo(current, arrival.at());
            jobs.applied(input);
            if (input instanceof Input.Events) {
                events += input.size();
            }
        }
        current.advanceTo(work.until());
        tables.advanceTo(work.until());
    }

    private void publishStatus(GraphRun current) {
        long rowsHeld = current.stateSizes().values().stream()
                .mapToLong(Long::longValue)
                .sum();
        status = new GraphStatus(graph.name(), events, setAside, current.pendingDeadlines(), rowsHeld, null);
    }
}
