package dev.carousel.cli;

import dev.carousel.debugger.explain.Explanation;
import dev.carousel.event.ColumnType;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Prints explanations: the answer, and then a line for each link. */
record ExplanationText(PrintWriter out, boolean withConditions) {
    private static final int DATE_LENGTH = "2026-01-01T".length();

    void print(Explanation explanation, String indent) {
        out.println(indent + TextTable.printable(explanation.headline()));
        TextTable table = new TextTable();
        String day = "";
        for (Explanation.Link link : explanation.links()) {
            String time = ColumnType.TIMESTAMP.format(link.at());
            String date = time.substring(0, DATE_LENGTH - 1);
            if (!date.equals(day)) {
                table.add(List.of(date + " UTC"));
                day = date;
            }
            table.add(List.of(time.substring(DATE_LENGTH, time.length() - 1), link.operator(), link.text()));
            if (withConditions) {
                link.conditions().forEach(condition -> table.add(List.of("", "", "  " + describe(condition))));
            }
        }
        table.print(out, indent + "  ");
    }

    private static String describe(Explanation.Condition condition) {
        return condition.text() + " is " + Objects.toString(condition.holds(), "unknown")
                + condition.values().stream()
                        .map(part -> "; " + part.text() + " = " + Objects.toString(part.value(), "NULL"))
                        .collect(Collectors.joining());
    }
}
