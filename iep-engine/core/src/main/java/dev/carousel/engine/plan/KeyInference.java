package dev.carousel.engine.plan;

import dev.carousel.engine.host.Keying;
import dev.carousel.engine.runtime.Blueprint.Placement;
import dev.carousel.engine.sql.Keyed;
import dev.carousel.engine.sql.Split;
import dev.carousel.event.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tries a column of each input as the graph's key, until every operator keeps the keys apart. */
public final class KeyInference {
    private static final int MAX_TRIES = 10_000;

    private final Plan plan;
    private final List<Placement> operators;
    private final List<Integer> sources;
    private final Map<Integer, Integer> chosen = new HashMap<>();
    private int tries;

    // Of the try that got furthest.
    private int furthest = -1;
    private String obstacle = "its inputs have no columns of one type";

    private KeyInference(Plan plan) {
        this.plan = plan;
        this.operators = plan.blueprint().operators();
        this.sources = IntStream.range(0, operators.size())
                .filter(position -> splitOf(position).equals(Split.SOURCE))
                .boxed()
                .toList();
    }

    public static Keying of(Plan plan) {
        KeyInference search = new KeyInference(plan);
        return search.choose(0) ? search.choice() : new Keying.Whole(search.obstacle);
    }

    private boolean choose(int source) {
        if (source == sources.size()) {
            return fits();
        }
        int position = sources.get(source);
        List<Column> columns = operators.get(position).info().schema().columns();
        for (int column = 0; column < columns.size() && tries < MAX_TRIES; column++) {
            chosen.put(position, column);
            if (columns.get(column).type() == keyOf(sources.get(0)).type() && choose(source + 1)) {
                return true;
            }
        }
        return false;
    }

    /** A table in a loop is read before it is saved. It starts with the key in every column, and can only lose some. */
    private boolean fits() {
        tries++;
        List<Keyed> keyed = operators.stream()
                .map(operator ->
                        Keyed.by(IntStream.range(0, operator.info().schema().size())
                                .boxed()
                                .collect(Collectors.toSet())))
                .collect(Collectors.toCollection(ArrayList::new));
        for (List<Keyed> before = List.of(); !before.equals(keyed); ) {
            before = List.copyOf(keyed);
            for (int position = 0; position < operators.size(); position++) {
                try {
                    keyed.set(
                            position,
                            splitOf(position)
                                    .under(
                                            inputsOf(position, keyed),
                                            at(operators.get(position).lookups(), keyed)));
                } catch (Split.Obstacle e) {
                    note(position, e);
                    return false;
                }
            }
        }
        return true;
    }

    private List<Keyed> inputsOf(int position, List<Keyed> keyed) {
        Placement operator = operators.get(position);
        Integer column = chosen.get(position);
        return column != null
                ? List.of(Keyed.by(Set.of(column)))
                : at(operator.savers().isEmpty() ? operator.inputs() : operator.savers(), keyed);
    }

    private void note(int position, Split.Obstacle found) {
        if (position > furthest) {
            furthest = position;
            obstacle = (sources.isEmpty() || !found.dependsOnKey() ? "" : "by " + choice() + ", ")
                    + operators.get(position).info().name() + " " + found.getMessage();
        }
    }

    private Keying choice() {
        Map<String, String> columns = new LinkedHashMap<>();
        sources.forEach(position -> columns.put(
                operators.get(position).info().name(), keyOf(position).name()));
        return new Keying.ByKey(Collections.unmodifiableMap(columns));
    }

    private Column keyOf(int position) {
        return operators.get(position).info().schema().column(chosen.getOrDefault(position, 0));
    }

    private Split splitOf(int position) {
        return plan.definitionOf(operators.get(position).info().name()).split();
    }

    private static List<Keyed> at(List<Integer> positions, List<Keyed> keyed) {
        return positions.stream().map(keyed::get).toList();
    }
}
