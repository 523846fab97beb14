package dev.carousel.engine.catalogue;

import java.util.function.UnaryOperator;

/**
 * The code that an element holds as its text.
 *
 * @param ownSql whether it is SQL that the engine runs itself
 * @param escape makes a parameter's value safe between this language's single quotes
 */
public record Body(String language, String help, boolean required, boolean ownSql, UnaryOperator<String> escape) {
    public static Body sql(String help) {
        return new Body("SQL", help, true, true, Body::doubleQuotes);
    }

    /** SQL that a database runs, in its own dialect. */
    public static Body databaseSql(String help) {
        return new Body("SQL", help, true, false, Body::doubleQuotes);
    }

    public Body optional() {
        return new Body(language, help, false, ownSql, escape);
    }

    private static String doubleQuotes(String text) {
        return text.replace("'", "''");
    }
}
