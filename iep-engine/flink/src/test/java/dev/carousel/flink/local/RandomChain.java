package dev.carousel.flink.local;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Graphs whose key changes at random. In a template, @ is its name, $S a stream, and $K a key with $V the other column. */
final class RandomChain {
    private static final int OPERATORS = 4;

    /** None depends on the order of the rows that different keys give at one instant. */
    private static final List<String> ANYWHERE = List.of(
            "<time-window name='@_w' input='$S' size='#s'/><delete-stream name='@' input='@_w'/>",
            "<time-aggregator name='@' input='$S' size='#s' every='2s'>"
                    + "SELECT $K, CAST(MOD(SUM($V), 5) AS INTEGER) AS $V FROM $S GROUP BY $K</time-aggregator>",
            "<time-aggregator name='@' input='$S' size='#s'>SELECT MAX(a) AS a, MIN(b) AS b FROM $S</time-aggregator>",
            "<time-window name='@_w' input='$S' size='#s'/><relation-aggregator name='@_g' input='@_w'>"
                    + "SELECT $K, CAST(COUNT(*) AS INTEGER) AS $V FROM @_w GROUP BY $K</relation-aggregator>"
                    + "<insert-stream name='@' input='@_g'/>",
            "<time-window name='@_w' input='In' size='#s'/><projection-filter name='@' input='$S' lookup='@_w'>"
                    + "SELECT a, b FROM $S e WHERE 1 = MOD((SELECT COUNT(*) FROM @_w w WHERE w.$K = e.$K), 2)</projection-filter>",
            "<projection-filter name='@' input='$S' lookup='Odd'>"
                    + "SELECT a, 8 / b AS b FROM $S WHERE a NOT IN (SELECT n FROM Odd)</projection-filter>");

    /** These do, and so take the input itself. */
    private static final List<String> FIRST = List.of(
            "<deduplicate name='@' input='$S' key='$K' within='#s'/>",
            "<partitioned-window name='@_w' input='$S' key='$K' size='#' expire='4s'/><delete-stream name='@' input='@_w'/>",
            "<tuple-window name='@_w' input='$S' size='#'/><delete-stream name='@' input='@_w'/>");

    private RandomChain() {}

    /** Its input In has the columns a, b and at. Its outside table Odd has the column n. */
    static String graph(Random random, boolean stamped) {
        StringBuilder xml = new StringBuilder(
                        "<graph xmlns='urn:carousel:graph:1' name='random'><input-stream name='In'")
                .append(stamped ? " time='at' lateness='1s' skew='1s' idle='3s'>" : ">")
                .append("<column name='a' type='integer'/><column name='b' type='integer'/>")
                .append("<column name='at' type='timestamp'/></input-stream>\n")
                .append("<table-input name='Odd' table='odd'><column name='n' type='integer'/></table-input>\n");
        List<String> streams = new ArrayList<>(List.of("In"));
        for (int i = 0; i < OPERATORS; i++) {
            List<String> templates = i == 0 ? FIRST : ANYWHERE;
            boolean byA = random.nextBoolean();
            xml.append(templates
                            .get(random.nextInt(templates.size()))
                            .replace("$S", streams.get(Math.max(0, i - random.nextInt(3) / 2)))
                            .replace("$K", byA ? "a" : "b")
                            .replace("$V", byA ? "b" : "a")
                            .replace("#", String.valueOf(1 + random.nextInt(3)))
                            .replace("@", "Op" + i))
                    .append("<stream-output name='Out%d' input='Op%d'/>\n".formatted(i, i));
            streams.add("Op" + i);
        }
        return xml.append("</graph>").toString();
    }
}
