package dev.carousel.engine.model;

import dev.carousel.engine.model.Trace.Item;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;

/** An aggregating query, and the same in plain Java. */
record Aggregate(String function, Function<List<Integer>, Integer> ofValues, boolean grouped) {
    static Aggregate random(Random random) {
        boolean grouped = random.nextBoolean();
        return switch (random.nextInt(5)) {
            case 0 -> new Aggregate("COUNT(v)", List::size, grouped);
            case 1 -> new Aggregate("COUNT(DISTINCT v)", values -> new HashSet<>(values).size(), grouped);
            case 2 ->
                new Aggregate(
                        "MIN(v)", values -> values.stream().reduce(Math::min).orElse(null), grouped);
            case 3 ->
                new Aggregate(
                        "MAX(v)", values -> values.stream().reduce(Math::max).orElse(null), grouped);
            default ->
                new Aggregate(
                        "SUM(v)", values -> values.stream().reduce(Integer::sum).orElse(null), grouped);
        };
    }

    String sql(String input) {
        return "SELECT %s AS k, CAST(%s AS INTEGER) AS v FROM %s WHERE v IS DISTINCT FROM 2 %s"
                .formatted(grouped ? "k" : "0", function, input, grouped ? "GROUP BY k" : "");
    }

    List<List<Integer>> over(List<Item> rows) {
        Map<Integer, List<Integer>> groups = new TreeMap<>(Comparator.nullsLast(Comparator.naturalOrder()));
        for (Item row : rows) {
            if (!Objects.equals(row.v(), 2)) {
                groups.computeIfAbsent(grouped ? row.k() : Integer.valueOf(0), key -> new ArrayList<>())
                        .add(row.v());
            }
        }
        return groups.entrySet().stream()
                .map(group -> Arrays.asList(
                        group.getKey(),
                        ofValues.apply(group.getValue().stream()
                                .filter(Objects::nonNull)
                                .toList())))
                .toList();
    }
}
