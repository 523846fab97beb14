package dev.carousel.iepse.database;

import dev.carousel.event.Column;
import dev.carousel.event.ColumnType;
import dev.carousel.event.Event;
import dev.carousel.event.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of one row as a database gave them, which may not fit an event. */
record SqlRow(List<@Nullable Object> values) {
    static SqlRow read(ResultSet row, List<SqlColumn> columns) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        for (SqlColumn column : columns) {
            values.add(column.read(row, values.size() + 1));
        }
        return new SqlRow(values);
    }

    /** @throws BadEventException if it does not fit */
    Event toEvent(Schema schema) {
        return schema.eventOf(values.toArray());
    }

    /** The row with every value as text, which is how one that does not fit is shown. */
    Event asText(Schema schema) {
        Schema texts = new Schema(schema.names().stream()
                .map(name -> new Column(name, ColumnType.VARCHAR))
                .toList());
        return Event.wrap(
                texts,
                values.stream().map(value -> Objects.toString(value, null)).toArray());
    }
}
