package dev.carousel.iepse.database;

import java.sql.SQLException;
import java.util.Objects;

/** What databases say when they refuse something. */
final class Complaints {
    private Complaints() {}

    /** The first line, less the lead-in to the statement that H2 puts on the next. */
    static String brief(String complaint) {
        return complaint.lines().findFirst().orElse("").replaceFirst("; SQL statement:$", "");
    }

    /** Whether a row's values are to blame, so that no later try would go better. The classes are SQL's own. */
    static boolean blamesTheRow(SQLException failure) {
        String state = Objects.toString(failure.getSQLState(), "");
        return state.startsWith("22") || state.startsWith("23");
    }
}
