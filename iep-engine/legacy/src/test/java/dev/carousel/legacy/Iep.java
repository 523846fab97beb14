package dev.carousel.legacy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.text.StringEscapeUtils.escapeXml10;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.carousel.engine.Graph;
import dev.carousel.engine.GraphRun;
import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Problem;
import dev.carousel.source.XmlSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes a small .iep file. It starts with the input Reads, whose id is in, and a window Recent on it, whose id is win. */
final class Iep {
    static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    private final StringBuilder schemas = new StringBuilder();
    private final StringBuilder operators = new StringBuilder();

    Iep(String columns) {
        schema("reads", columns);
        operator("StreamInput", "id=in; name=Reads; outputSchemaId=reads");
        operator("TupleBasedWindow", "id=win; name=Recent; inputIdList=in; size=2");
    }

    /** @param columns such as "bag VARCHAR, kilos INTEGER" */
    Iep schema(String name, String columns) {
        schemas.append("<component name='%s' type='/IEP/Metadata/Schema'>\n".formatted(name));
        for (String column : columns.split(", ")) {
            String[] parts = column.split(" ");
            schemas.append("<component name='%s'>".formatted(parts[0]))
                    .append(properties("name=" + parts[0] + "; type=" + parts[1] + "; size=; comment="))
                    .append("</component>\n");
        }
        schemas.append("</component>\n");
        return this;
    }

    /** @param properties such as "id=o1; size=3" */
    Iep operator(String type, String properties) {
        operators.append(
                "<component type='/IEP/Operator/%s'>\n%s</component>\n".formatted(type, properties(properties)));
        return this;
    }

    String text() {
        return """
                <component xmlns="http://jbi.com.sun/iep" name="Plan" packageName="hall">
                <component name="Schemas">
                %s</component>
                <component name="Operators">
                %s</component>
                </component>
                """.formatted(schemas, operators);
    }

    Graph load() {
        return load(text());
    }

    static Graph load(String text) {
        return Graph.parse("Bags.iep", text.getBytes(UTF_8), Map.of());
    }

    /** The native text, once it is sure that this reads back as the same operators. */
    String imported() {
        return imported(text());
    }

    static String imported(String text) {
        String written = GraphWriter.write(
                new IepFormat().toNative(XmlSource.parse("Bags.iep", text.getBytes(UTF_8)), warning -> {}));
        assertThat(load(written).operators()).isEqualTo(load(text).operators());
        return written;
    }

    /** The values that an operator emits as events are sent to Reads, which must be the same after import. */
    List<String> rowsOf(String operator, Object[]... events) {
        List<String> rows = run(load(), operator, events);
        assertThat(run(load(imported()), operator, events)).isEqualTo(rows);
        return rows;
    }

    /** Each mistake, after the text of the file from its place to the next quote or line's end. */
    List<String> mistakes() {
        List<String> lines = text().lines().toList();
        List<String> shown = new ArrayList<>();
        for (Problem problem :
                catchThrowableOfType(InvalidSourceException.class, this::load).problems()) {
            String rest = lines.get(problem.location().line() - 1)
                    .substring(problem.location().column() - 1);
            shown.add("[" + rest.split("[\"']")[0] + "] " + problem.message());
        }
        return shown;
    }

    static Object[] event(Object... values) {
        return values;
    }

    private static List<String> run(Graph graph, String operator, Object[]... events) {
        List<String> rows = new ArrayList<>();
        try (GraphRun run = graph.start(START)) {
            run.subscribe(
                    operator,
                    step -> step.forEach(row -> rows.add(row.data().asMap().toString())));
            run.onSetAside(row -> rows.add(row.toString()));
            for (int i = 0; i < events.length; i++) {
                run.send(
                        START.plusSeconds(i),
                        "Reads",
                        graph.operator("Reads").orElseThrow().schema().eventOf(events[i]));
            }
        }
        return rows;
    }

    private static String properties(String list) {
        StringBuilder xml = new StringBuilder();
        for (String property : list.split("; ")) {
            String[] parts = property.split("=", 2);
            xml.append("<property name=\"%s\" value=\"%s\"/>\n"
                    .formatted(parts[0], escapeXml10(parts[1]).replace("\n", "&#10;")));
        }
        return xml.toString();
    }
}
