package dev.carousel.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.carousel.engine.Graph;
import dev.carousel.engine.GraphRun;
import dev.carousel.engine.Trial;
import dev.carousel.event.OutputRow;
import dev.carousel.event.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs random graphs on random events with ties, NULLs and exact boundaries. After each step, each operator's rows are
 * compared with what its {@link Model} works out from scratch.
 */
class RandomGraphTest {
    private static final int OPERATORS = 9;
    private static final int SECONDS = 16;
    private static final List<String> INPUTS = List.of("A", "B");

    private record Arrival(long time, String input, Integer k, Integer v) {}

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("graphs", 250));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyOperatorDoesWhatItsModelSays(int seed) {
        Random random = new Random(seed * 7919L);
        Map<String, Model> models = randomGraph(random);
        String xml = toXml(models, random);
        Graph graph = Trial.graph(xml, Map.of());
        List<Arrival> arrivals = randomArrivals(random);

        Trace whole = runSecondBySecond(graph, arrivals);

        for (int steps = 2; steps <= whole.steps().size(); steps++) {
            Trace trace = new Trace(whole.steps().subList(0, steps));
            models.forEach((name, model) -> compare(trace, name, model, xml));
        }
        assertThat(runInJumps(graph, arrivals))
                .as("how the clock is moved makes no difference")
                .isEqualTo(whole.steps().stream()
                        .flatMap(step -> step.rows().stream())
                        .toList());
        assertThat(runInterrupted(graph, arrivals))
                .as("checkpoints make no difference in%n%s", xml)
                .isEqualTo(runInJumps(graph, arrivals));
    }

    private static void compare(Trace trace, String name, Model model, String xml) {
        String place = "%s at %d s, step %d, in%n%s"
                .formatted(name, trace.now(), trace.steps().size(), xml);
        List<OutputRow> actual = trace.last().of(name);
        assertThat(actual).as(place).allMatch(row -> row.at().equals(Trial.time(trace.now())));
        if (model instanceof Model.OfStream stream) {
            assertThat(actual.stream().map(Trace::values).toList())
                    .as(place)
                    .isEqualTo(stream.emits().apply(trace));
        } else if (model instanceof Model.OfRelation relation) {
            Map<Object, List<Integer>> before = relation.holds().apply(trace.before());
            Map<Object, List<Integer>> after = relation.holds().apply(trace);
            assertThat(actual.stream()
                            .map(row -> row.change().op() + Trace.values(row))
                            .sorted()
                            .toList())
                    .as(place)
                    .isEqualTo(Stream.concat(onlyIn(after, before, "+"), onlyIn(before, after, "-"))
                            .sorted()
                            .toList());
            assertThat(actual.stream().map(row -> row.change().seq()))
                    .as("oldest first: " + place)
                    .isSorted();
        }
    }

    private static Stream<String> onlyIn(Map<Object, List<Integer>> one, Map<Object, List<Integer>> other, String op) {
        return one.keySet().stream()
                .filter(identity -> !other.containsKey(identity))
                .map(identity -> op + one.get(identity));
    }

    private static Map<String, Model> randomGraph(Random random) {
        Map<String, Model> models = new LinkedHashMap<>();
        List<String> streams = new ArrayList<>(INPUTS);
        List<String> relations = new ArrayList<>();
        while (models.size() < OPERATORS) {
            Model model = switch (relations.isEmpty() ? 0 : random.nextInt(4)) {
                case 0 -> RelationModels.window(random, pick(streams, random));
                case 1 -> RelationModels.derived(random, pick(relations, random), pick(relations, random));
                case 2 -> StreamModels.ofRelation(random, pick(relations, random));
                default ->
                    StreamModels.ofStream(
                            random, pick(streams, random), pick(streams, random), pick(relations, random));
            };
            // Random first letters, so that the order of names is no help to the order of running.
            String name = (char) ('C' + random.nextInt(20)) + "_" + models.size();
            models.put(name, model);
            (model instanceof Model.OfStream ? streams : relations).add(name);
        }
        return models;
    }

    private static String toXml(Map<String, Model> models, Random random) {
        List<String> elements = new ArrayList<>();
        INPUTS.forEach(name -> elements.add(Trial.input(name, "k integer", "v integer")));
        models.forEach((name, model) ->
                elements.add(model.xml().replaceFirst(" ", " name='@' ").replace("@", name) + "\n"));
        Collections.shuffle(elements, random);
        return String.join("", elements);
    }

    private static List<Arrival> randomArrivals(Random random) {
        List<Arrival> arrivals = new ArrayList<>();
        for (long time = 0;
                time < SECONDS;
                time += List.of(0, 0, 0, 1, 1, 1, 2, 4).get(random.nextInt(8))) {
            arrivals.add(new Arrival(time, pick(INPUTS, random), valueOrNull(random, 3), valueOrNull(random, 5)));
        }
        return arrivals;
    }

    private static Trace runSecondBySecond(Graph graph, List<Arrival> arrivals) {
        List<OutputRow> rows = new ArrayList<>();
        GraphRun run = start(graph, rows);
        List<Trace.Step> steps = new ArrayList<>();
        for (long time = 0; time <= 2 * SECONDS; time++) {
            run.advanceTo(Trial.time(time));
            steps.add(new Trace.Step(time, true, List.copyOf(rows)));
            rows.clear();
            for (Arrival arrival : arrivals) {
                if (arrival.time() == time) {
                    send(graph, run, arrival);
                    steps.add(new Trace.Step(time, false, List.copyOf(rows)));
                    rows.clear();
                }
            }
        }
        return new Trace(steps);
    }

    private static List<OutputRow> runInJumps(Graph graph, List<Arrival> arrivals) {
        List<OutputRow> rows = new ArrayList<>();
        GraphRun run = start(graph, rows);
        arrivals.forEach(arrival -> send(graph, run, arrival));
        run.advanceTo(Trial.time(2 * SECONDS));
        return rows;
    }

    /** Goes on from a checkpoint after each deadline, and from an upgrade to the same graph after each event. */
    private static List<OutputRow> runInterrupted(Graph graph, List<Arrival> arrivals) {
        List<OutputRow> rows = new ArrayList<>();
        GraphRun run = start(graph, rows);
        for (long time = 0; time <= 2 * SECONDS; time++) {
            run.advanceTo(Trial.time(time));
            run = listen(graph, Trial.resumed(graph, run), rows);
            for (Arrival arrival : arrivals) {
                if (arrival.time() == time) {
                    send(graph, run, arrival);
                    run = graph.upgradeFrom(run).apply(run.now(), past -> {}, next -> listen(graph, next, rows));
                }
            }
        }
        return rows;
    }

    private static GraphRun start(Graph graph, List<OutputRow> rows) {
        return listen(graph, graph.start(Trial.START), rows);
    }

    private static GraphRun listen(Graph graph, GraphRun run, List<OutputRow> rows) {
        graph.operators().stream()
                .filter(operator -> !operator.name().endsWith("_pairs"))
                .forEach(operator -> run.subscribe(operator.name(), rows::addAll));
        return run;
    }

    private static void send(Graph graph, GraphRun run, Arrival arrival) {
        Schema schema = graph.operator(arrival.input()).orElseThrow().schema();
        run.send(Trial.time(arrival.time()), arrival.input(), schema.eventOf(arrival.k(), arrival.v()));
    }

    private static Integer valueOrNull(Random random, int bound) {
        return random.nextInt(10) == 0 ? null : Integer.valueOf(random.nextInt(bound));
    }

    private static String pick(List<String> names, Random random) {
        return names.get(random.nextInt(names.size()));
    }
}
