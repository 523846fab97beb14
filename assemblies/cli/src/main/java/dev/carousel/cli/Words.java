package dev.carousel.cli;

import dev.carousel.event.ColumnType;
import dev.carousel.event.JsonEvents;
import dev.carousel.event.OutputRow;
import java.util.Locale;

/** Wording that commands share. */
final class Words {
    private Words() {}

    /** Such as "1 row" or "12,000 rows". */
    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** A row on one line, with its time and its operator. */
    static String timed(OutputRow row) {
        return ColumnType.TIMESTAMP.format(row.at()) + "  " + row.output() + "  " + content(row);
    }

    /** Its values, after + or - if it is a relation's. */
    static String content(OutputRow row) {
        OutputRow.Change change = row.change();
        return (change == null ? "" : change.op() + " ") + JsonEvents.write(row.data());
    }
}
