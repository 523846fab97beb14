package dev.carousel.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to a user's statement. */
public sealed interface QueryResult {
    /**
     * @param rows values as text, spelt as in output rows; null is NULL
     * @param truncated whether there were more rows than the limit
     */
    record Rows(List<String> columns, List<List<@Nullable String>> rows, boolean truncated) implements QueryResult {}

    /** @param count the rows that the statement changed */
    record Updated(long count) implements QueryResult {}
}
