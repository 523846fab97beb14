package dev.carousel.engine.sql;

import dev.carousel.event.Column;
import dev.carousel.event.Schema;

/**
 * An operator, as SQL sees it.
 *
 * @param oldestLeavesFirst whether its rows always leave in the order in which they came
 */
public record SqlSource(String name, Schema schema, boolean oldestLeavesFirst) {
    /** Also one of those that every row has, whose numbers are negative. */
    Column column(int number) {
        return number >= 0
                ? schema.column(number)
                : Validator.hiddenIn(schema).stream()
                        .filter(hidden -> hidden.column() == number)
                        .map(hidden -> new Column(hidden.name(), hidden.type()))
                        .findFirst()
                        .orElseThrow();
    }
}
