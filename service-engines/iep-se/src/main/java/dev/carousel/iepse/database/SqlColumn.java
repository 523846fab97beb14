package dev.carousel.iepse.database;

import static java.util.stream.Collectors.joining;

import dev.carousel.bus.BusException;
import dev.carousel.source.Spelling;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A column as a database has it. Its values keep the database's precision, which may be finer than an event's.
 *
 * @param sql its name in a statement
 * @param type one of {@link Types}
 * @param zone that of a timestamp which has none
 */
record SqlColumn(String name, String sql, int type, ZoneId zone) {
    static Optional<SqlColumn> find(String name, List<SqlColumn> columns) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The columns of these names, in their order. */
    static List<SqlColumn> pick(List<String> names, String table, List<SqlColumn> columns) {
        List<String> known = columns.stream().map(SqlColumn::name).toList();
        return names.stream()
                .map(name -> find(name, columns)
                        .orElseThrow(() -> new BusException(
                                "the table " + table + " has no column " + name + Spelling.hint(name, known))))
                .toList();
    }

    static String list(List<SqlColumn> columns) {
        return columns.stream().map(SqlColumn::sql).collect(joining(", "));
    }

    /** A value that {@link #parse} makes again from its text. */
    @Nullable
    Object read(ResultSet row, int position) throws SQLException {
        Object value = switch (type) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> row.getLong(position);
            case Types.NUMERIC, Types.DECIMAL -> row.getBigDecimal(position);
            case Types.REAL -> row.getFloat(position);
            case Types.FLOAT, Types.DOUBLE -> row.getDouble(position);
            case Types.BIT, Types.BOOLEAN -> row.getBoolean(position);
            case Types.DATE -> row.getObject(position, LocalDate.class);
            case Types.TIME -> row.getObject(position, LocalTime.class);
            // PostgreSQL reports this type for a timestamp with a zone too, and only a calendar suits both.
            case Types.TIMESTAMP -> row.getTimestamp(position, calendar());
            case Types.TIMESTAMP_WITH_TIMEZONE -> row.getObject(position, OffsetDateTime.class);
            default -> row.getString(position);
        };
        if (value == null || row.wasNull()) {
            return null;
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        return value instanceof Timestamp time ? time.toInstant() : value;
    }

    Object parse(String text) {
        return switch (type) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Long.valueOf(text);
            case Types.NUMERIC, Types.DECIMAL -> new BigDecimal(text);
            case Types.REAL -> Float.valueOf(text);
            case Types.FLOAT, Types.DOUBLE -> Double.valueOf(text);
            case Types.BIT, Types.BOOLEAN -> Boolean.valueOf(text);
            case Types.DATE -> LocalDate.parse(text);
            case Types.TIME -> LocalTime.parse(text);
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Instant.parse(text);
            default -> text;
        };
    }

    void bind(PreparedStatement statement, int position, @Nullable Object value) throws SQLException {
        if (value == null) {
            statement.setNull(position, type);
        } else if (value instanceof Instant time && type == Types.TIMESTAMP_WITH_TIMEZONE) {
            statement.setObject(position, time.atOffset(ZoneOffset.UTC));
        } else if (value instanceof Instant time) {
            statement.setTimestamp(position, Timestamp.from(time), calendar());
        } else if (type == Types.OTHER) {
            // Such as a UUID, which we hold as text.
            statement.setObject(position, value, type);
        } else {
            statement.setObject(position, value);
        }
    }

    private Calendar calendar() {
        return Calendar.getInstance(TimeZone.getTimeZone(zone), Locale.ROOT);
    }
}
