package dev.carousel.debugger;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Chains of random operators, all with the columns k and v. In a template, @ is its name, S a stream and R a relation. */
final class RandomGraphs {
    private static final int OPERATORS = 7;
    private static final String COLUMNS = "<column name='k' type='integer'/><column name='v' type='integer'/>";

    private static final List<String> WINDOWS = List.of(
            "<time-window name='@' input='$S' size='#s'/>",
            "<tuple-window name='@' input='$S' size='#'/>",
            "<partitioned-window name='@' input='$S' key='k' size='#' expire='4s'/>",
            "<attribute-window name='@' input='$S' attribute='v' size='#' expire='4s'/>",
            "<gap-window name='@' input='$S' key='k' sequence='v' start='0' expire='5s'/>",
            "<projection-filter name='@_a' input='$S'>SELECT k, v, v = 0 AS done FROM $S</projection-filter>"
                    + "<deadline-window name='@_b' input='@_a' key='k' within='#s' close='done' keep='2s'/>"
                    + "<relation-map name='@' input='@_b'>SELECT k, v FROM @_b WHERE state = 'overdue'</relation-map>");

    private static final List<String> RELATIONS = List.of(
            "<distinct name='@' input='$R'/>",
            "<relation-aggregator name='@' input='$R'>SELECT k, MAX(v) AS v FROM $R GROUP BY k HAVING COUNT(*) > 1</relation-aggregator>",
            "<tuple-window name='@_a' input='$S' size='3'/><relation-map name='@' input='$R @_a'>"
                    + "SELECT x.k, y.v FROM $R x JOIN @_a y ON x.k = y.k AND x.v > y.v</relation-map>",
            "<time-window name='@_a' input='$S' size='2s'/><minus name='@' input='$R @_a'/>",
            "<time-window name='@_a' input='$S' size='3s'/><intersect name='@' input='$R @_a'/>",
            "<time-window name='@_a' input='$S' size='1s'/><union name='@' input='$R @_a'/>",
            "<time-window name='@_a' input='$S' size='1s'/><union-all name='@' input='$R @_a'/>");

    private static final List<String> STREAMS = List.of(
            "<insert-stream name='@' input='$R'/>",
            "<delete-stream name='@' input='$R'/>",
            "<relation-stream name='@' input='$R'/>",
            "<notification-stream name='@' input='$R' every='#s'/>",
            "<deduplicate name='@' input='$S' key='k' within='#s'/>",
            "<contiguous-order name='@' input='$S' key='k' sequence='v' start='0' expire='5s'/>",
            "<batched-output name='@' input='$S' size='#' delay='2s'/>",
            "<time-aggregator name='@' input='$S' size='#s' every='2s'>SELECT k, MIN(v) AS v FROM $S GROUP BY k</time-aggregator>",
            "<tuple-aggregator name='@' input='$S' size='#' every='2'>SELECT k, MAX(v) AS v FROM $S WHERE v > 0 GROUP BY k</tuple-aggregator>",
            "<projection-filter name='@' input='$S'>SELECT k, 4 / v AS v FROM $S WHERE v > # OR v = 0</projection-filter>",
            "<projection-filter name='@' input='$S' lookup='$R'>SELECT e.k, r.v FROM $S e JOIN $R r ON r.k = e.k WHERE e.v > #</projection-filter>",
            "<projection-filter name='@' input='$S' lookup='$R'>SELECT k, v FROM $S e"
                    + " WHERE (SELECT COUNT(DISTINCT v) FROM $R r WHERE r.k = e.k) > 1</projection-filter>",
            "<table-input name='@_a' table='t@'/><save-stream name='@_b' input='@' table='t@' keep='#s'/>"
                    + "<projection-filter name='@' input='$S' lookup='@_a'>SELECT k, v FROM $S e"
                    + " WHERE NOT EXISTS (SELECT 1 FROM @_a r WHERE r.k = e.k)</projection-filter>",
            "<pattern name='@' input='$S' key='k' within='#s'><step name='a'>v > 0</step><step name='b'>v >= a.v</step>"
                    + "<select>k, b.v AS v</select></pattern>");

    private RandomGraphs() {}

    /** Its inputs are A and B. */
    static String operators(Random random) {
        List<String> streams = new ArrayList<>(List.of("A", "B"));
        List<String> relations = new ArrayList<>();
        StringBuilder xml = new StringBuilder();
        streams.forEach(input -> xml.append("<input-stream name='" + input + "'>" + COLUMNS + "</input-stream>\n"));
        for (int i = 0; i < OPERATORS; i++) {
            int family = i == 0 ? 0 : random.nextInt(4);
            String name = "Op" + i;
            xml.append(pick(List.of(WINDOWS, RELATIONS, STREAMS, STREAMS).get(family), random)
                            .replace("$S", pick(streams, random))
                            .replace("$R", i == 0 ? "" : pick(relations, random))
                            .replace("#", String.valueOf(1 + random.nextInt(3)))
                            .replace("@", name))
                    .append('\n');
            (family < 2 ? relations : streams).add(name);
        }
        return xml.toString();
    }

    static <T> T pick(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }
}
