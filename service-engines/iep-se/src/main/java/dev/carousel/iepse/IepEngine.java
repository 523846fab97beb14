package dev.carousel.iepse;

import dev.carousel.bus.Address;
import dev.carousel.bus.Direction;
import dev.carousel.bus.GraphAddress;
import dev.carousel.bus.Host;
import dev.carousel.bus.assembly.Assembly.GraphFile;
import dev.carousel.bus.assembly.Route;
import dev.carousel.bus.component.BusComponent;
import dev.carousel.bus.component.Inspection;
import dev.carousel.bus.component.Unit;
import dev.carousel.bus.component.UnitContext;
import dev.carousel.engine.Graph;
import dev.carousel.engine.host.OperatorInfo;
import dev.carousel.engine.host.Role;
import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Location;
import dev.carousel.source.SourceText;
import dev.carousel.source.Spelling;
import dev.carousel.store.TableStore;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The service engine behind every {@code iep:GRAPH/OPERATOR}. */
public final class IepEngine implements BusComponent {
    private final Limits limits;
    private final InstantSource clock;
    private volatile @Nullable Services services;
    private volatile @Nullable Outside outside;

    public IepEngine() {
        this(Limits.STANDARD, InstantSource.system());
    }

    IepEngine(Limits limits, InstantSource wall) {
        this.limits = limits;
        this.clock = new ArrivalClock(wall, System::nanoTime);
    }

    /** The saved tables of all graphs, while the engine is open. */
    public TableStore tables() {
        return services().store();
    }

    @Override
    public String name() {
        return "iep-se";
    }

    @Override
    public boolean isBinding() {
        return false;
    }

    @Override
    public List<String> schemes() {
        return List.of(GraphAddress.SCHEME);
    }

    @Override
    public void inspect(Inspection inspection) {
        for (GraphFile file : inspection.assembly().graphs()) {
            try {
                inspection.read(file.file()).ifPresent(content -> inspect(file, content, inspection));
            } catch (InvalidSourceException e) {
                inspection.report(e.problems());
            }
        }
    }

    @Override
    public void open(Host host) throws IOException {
        RunNumbers runNumbers = new RunNumbers(host.data(name()).resolve("runs"));
        AsideLog asideLog = new AsideLog(host.logs(), clock);
        services = new Services(
                limits,
                clock,
                TableStore.open(host.data("tables")),
                runNumbers,
                asideLog,
                new Outboxes(limits, asideLog),
                new ConcurrentHashMap<>(),
                ConcurrentHashMap.newKeySet());
        outside = new Outside(host, services.store(), asideLog, clock);
    }

    @Override
    public Unit deploy(UnitContext context) throws IOException {
        List<LiveGraph> graphs = new ArrayList<>();
        List<Route> routes = new ArrayList<>(context.routes(Direction.IN));
        for (GraphFile file : context.assembly().graphs()) {
            Graph graph =
                    compile(file, file.file().value(), context.read(file.file().value()));
            graphs.add(new LiveGraph(graph, Objects.requireNonNull(outside).jobsOf(graph, context), services()));
            routes.removeIf(route -> Outside.namesService(route, graph));
        }
        return new IepUnit(context, graphs, routes, services());
    }

    @Override
    public void settle() throws InterruptedException {
        if (services != null) {
            IepUnit.settle(services.units(), limits.drain());
        }
    }

    @Override
    public void close() {
        if (services != null) {
            services.store().close();
        }
    }

    private Services services() {
        return Objects.requireNonNull(services, "the engine is not open");
    }

    private static void inspect(GraphFile written, byte[] content, Inspection inspection) {
        String label = inspection.label(written.file());
        Set<String> declared = Graph.parameterNames(label, content);
        Map<String, SourceText> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        written.parameters().forEach((name, value) -> {
            if (declared.contains(name)) {
                parameters.put(name, value);
            } else {
                inspection.error(
                        value.location(), written.file() + " has no param " + name + Spelling.hint(name, declared));
            }
        });
        inspection
                .settingsFor(declared)
                .forEach((name, value) ->
                        parameters.put(name, SourceText.at(written.file().location(), value)));
        GraphFile resolved = new GraphFile(written.file(), written.name(), parameters);
        Graph graph = compile(resolved, label, content);
        inspection.report(graph.warnings());
        inspection.addGraph(graph.name(), resolved, Ports.of(graph));
        graph.operators()
                .forEach(operator -> connect(graph, operator, written.file().location(), inspection));
    }

    /** An invoke-stream is a route that the graph itself states. */
    private static void connect(Graph graph, OperatorInfo operator, Location place, Inspection inspection) {
        if (operator.role() instanceof Role.Forward forward) {
            try {
                inspection.addRoute(new Route(
                        Address.parse("iep:" + graph.name() + "/" + operator.name()),
                        Address.parse("iep:" + forward.graph() + "/" + forward.input()),
                        place,
                        place));
            } catch (IllegalArgumentException e) {
                inspection.error(place, operator.name() + ": " + e.getMessage());
            }
        }
    }

    private static Graph compile(GraphFile file, String label, byte[] content) {
        Map<String, String> parameters = new LinkedHashMap<>();
        file.parameters().forEach((name, value) -> parameters.put(name, value.value()));
        Graph graph = Graph.parse(label, content, parameters);
        SourceText name = file.name();
        return name == null ? graph : graph.renamed(name.value());
    }
}
