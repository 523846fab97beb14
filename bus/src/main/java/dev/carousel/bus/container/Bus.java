package dev.carousel.bus.container;

import dev.carousel.bus.BusException;
import dev.carousel.bus.Host;
import dev.carousel.bus.Reasons;
import dev.carousel.bus.assembly.AssemblyFiles;
import dev.carousel.bus.component.BusComponent;
import dev.carousel.bus.component.Plan;
import dev.carousel.bus.component.Planner;
import dev.carousel.bus.component.Unit;
import dev.carousel.source.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The running container, its components and their assemblies. It remembers nothing across a restart. Changes happen
 * one at a time, and one that cannot be made throws a {@link BusException} and leaves all as it was.
 */
public final class Bus implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Bus.class);

    private final Container container;
    private final Planner planner;
    private final Deployments deployments = new Deployments();
    private final Deque<BusComponent> opened = new ArrayDeque<>();
    private boolean closed;

    private Bus(Container container, List<BusComponent> components) {
        this.container = container;
        this.planner = new Planner(components);
    }

    /** @param components engines first: units shut down in this order, and a graph drains into those after it */
    public static Bus start(Host host, List<BusComponent> components) {
        Bus bus = null;
        try {
            bus = new Bus(new Container(host.data("container")), components);
            for (BusComponent component : components) {
                bus.opened.add(component);
                component.open(host);
                bus.container.install(new JbiComponent(component, bus.deployments));
            }
            bus.container.start();
            return bus;
        } catch (Exception e) {
            if (bus != null) {
                bus.close();
            }
            throw new BusException(Reasons.of(e), e);
        }
    }

    /**
     * Checks an assembly against the components and against what is deployed now.
     *
     * @throws dev.carousel.source.InvalidSourceException with every mistake
     */
    public Plan plan(AssemblyFiles files, Map<String, String> parameters) {
        return planner.plan(files, parameters, plans());
    }

    public Planner planner() {
        return planner;
    }

    public List<Plan> plans() {
        return deployments.all().stream().map(Deployment::plan).toList();
    }

    /** It does not wait for a change that is under way. */
    public List<AssemblyStatus> status() {
        return deployments.all().stream().map(Deployment::status).toList();
    }

    /** Deploys an assembly whose name is new, and leaves it stopped. */
    public synchronized void load(Plan plan) {
        if (deployments.named(plan.name()).isPresent()) {
            throw new BusException(plan.name() + " is already deployed");
        }
        deployments.put(stage(plan));
        announcePorts();
    }

    /**
     * Deploys and starts an assembly. One of the same name is set aside with its state, and comes back if this fails.
     *
     * @param commit runs once the new version has started; if it throws, the deployment fails
     * @return what was lost with the old version, for the user
     */
    public synchronized List<String> deploy(Plan plan, Runnable commit) {
        Deployment fresh = stage(plan);
        Optional<Deployment> old = deployments.named(plan.name());
        boolean oldWasStarted = old.filter(Deployment::isStarted).isPresent();
        old.ifPresent(this::halt);
        deployments.put(fresh);
        try {
            launch(fresh);
            commit.run();
        } catch (RuntimeException e) {
            discard(fresh);
            old.ifPresent(deployments::put);
            if (oldWasStarted) {
                relaunch(old.orElseThrow(), e);
            }
            throw e;
        }
        List<String> losses = old.map(this::discard).orElse(List.of());
        announcePorts();
        return losses;
    }

    public synchronized void start(String name) {
        launch(named(name));
    }

    /** Stops taking messages, and passes on those that were taken. The graphs keep their state. */
    public synchronized void stop(String name) {
        halt(named(name));
    }

    /** @return what was lost with it, and who is left waiting for it, for the user */
    public synchronized List<String> undeploy(String name) {
        Deployment leaving = named(name);
        List<String> notes = new ArrayList<>(discard(leaving));
        plans().stream()
                .filter(other -> other.uses(leaving.plan()))
                .forEach(other ->
                        notes.add("the assembly " + other.name() + " has routes that now wait for its graphs"));
        announcePorts();
        return notes;
    }

    /** Closes every entrance first, so that what is on its way from one assembly to another still arrives. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        List<Deployment> running =
                deployments.all().stream().filter(Deployment::isStarted).toList();
        running.forEach(deployment -> insist(() -> container.stop(deployment.jbiName())));
        opened.forEach(component -> insist(component::settle));
        running.forEach(this::finishHalt);
        deployments.all().forEach(deployment -> discard(deployment).forEach(LOG::warn));
        insist(container::close);
        opened.descendingIterator().forEachRemaining(component -> insist(component::close));
    }

    Container container() {
        return container;
    }

    private Deployment named(String name) {
        return deployments
                .named(name)
                .orElseThrow(() -> new BusException("there is no assembly " + name
                        + Spelling.hint(name, plans().stream().map(Plan::name).toList())));
    }

    private Deployment stage(Plan plan) {
        if (closed) {
            throw new BusException("the server is stopping");
        }
        Deployment deployment = deployments.begin(plan);
        try {
            container.deploy(plan.zip(deployment.jbiName()));
            return deployment;
        } catch (Exception e) {
            throw failure(deployment, "deployed", Objects.requireNonNullElse(deployment.failure(), e));
        } finally {
            deployments.arrived();
        }
    }

    private void launch(Deployment deployment) {
        if (deployment.isStarted()) {
            return;
        }
        deployment.fail(null);
        deployment.started(true);
        try {
            container.start(deployment.jbiName());
            if (deployment.failure() == null) {
                deployment.units().forEach(Unit::goLive);
            }
        } catch (Exception e) {
            deployment.fail(e);
        }
        Throwable cause = deployment.failure();
        if (cause != null) {
            halt(deployment);
            throw failure(deployment, "started", cause);
        }
    }

    private void relaunch(Deployment old, RuntimeException cause) {
        try {
            launch(old);
        } catch (BusException e) {
            throw new BusException(Reasons.of(cause) + "; the earlier version is stopped too: " + e.getMessage(), e);
        }
    }

    private void halt(Deployment deployment) {
        if (deployment.isStarted()) {
            insist(() -> container.stop(deployment.jbiName()));
            finishHalt(deployment);
        }
    }

    private void finishHalt(Deployment deployment) {
        insist(() -> container.shutDown(deployment.jbiName()));
        deployment.started(false);
    }

    private List<String> discard(Deployment deployment) {
        halt(deployment);
        deployments.remove(deployment);
        insist(() -> container.undeploy(deployment.jbiName()));
        return deployment.losses();
    }

    private void announcePorts() {
        deployments.all().forEach(deployment -> deployment.units().forEach(Unit::portsChanged));
    }

    private static BusException failure(Deployment deployment, String task, Throwable cause) {
        LOG.debug("{} cannot be {}", deployment.plan().name(), task, cause);
        return new BusException(deployment.plan().name() + " cannot be " + task + ": " + Reasons.of(cause), cause);
    }

    private static void insist(JbiUnits.Step step) {
        try {
            step.run();
        } catch (Exception e) {
            LOG.warn("Part of the bus did not stop cleanly", e);
        }
    }
}
