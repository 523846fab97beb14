package dev.carousel.iepse.database;

import dev.carousel.bus.BusException;
import dev.carousel.bus.Reasons;
import dev.carousel.engine.host.SavedTable;
import dev.carousel.engine.host.TableRow;
import dev.carousel.event.Column;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of an outside database that a graph saves to. Three columns of ours say which graph saved each row, under
 * which id and when. That lets a row be found again, and leaves the rows of others alone.
 */
final class TargetTable {
    private static final String GRAPH = "carousel_graph";
    private static final String ID = "carousel_id";
    private static final String MILLIS = "carousel_millis";
    private static final List<String> OWN = List.of(GRAPH, ID, MILLIS);

    /** Ids alone would not do: those of a mirror start again with each run. */
    record Key(long id, long millis) {
        static Key of(TableRow row) {
            return new Key(row.id(), row.at().toEpochMilli());
        }
    }

    private final Session session;
    private final String graph;
    private final String name;
    private final List<SqlColumn> columns;
    /** Empty in a user's table that only ever gains rows. */
    private final List<SqlColumn> own;

    /** Creates the table if need be. One that has our columns also gains those that it lacks. */
    TargetTable(Session session, String graph, SavedTable table) throws SQLException {
        this.session = session;
        this.graph = graph.toLowerCase(Locale.ROOT);
        this.name = session.name(table.name());
        List<SqlColumn> found = findOrCreate(table);
        boolean ours =
                OWN.stream().allMatch(column -> SqlColumn.find(column, found).isPresent());
        if (ours) {
            for (Column column : table.schema().columns()) {
                if (SqlColumn.find(column.name(), found).isEmpty()) {
                    session.execute("ALTER TABLE " + name + " ADD " + declaration(column));
                }
            }
        } else if (table.mirror() || table.keep() != null || table.consulted()) {
            throw new BusException("the table " + table.name() + " needs the columns " + GRAPH + " VARCHAR(128), " + ID
                    + " BIGINT and " + MILLIS + " BIGINT, by which the graph finds its rows; add them");
        }
        List<SqlColumn> present = session.columnsOf(name);
        session.commit();
        this.columns = SqlColumn.pick(table.schema().names(), table.name(), present);
        this.own = ours ? SqlColumn.pick(OWN, table.name(), present) : List.of();
    }

    boolean isOn(Session current) {
        return session.equals(current);
    }

    /** The graph's rows whose ids lie in a range, as far as the table can tell. */
    Set<Key> keys(long firstId, long lastId) throws SQLException {
        Set<Key> keys = new HashSet<>();
        if (own.isEmpty()) {
            return keys;
        }
        try (PreparedStatement select =
                onOwnRows("SELECT " + sql(ID) + ", " + sql(MILLIS), sql(ID) + " BETWEEN ? AND ?")) {
            select.setLong(2, firstId);
            select.setLong(3, lastId);
            try (ResultSet rows = select.executeQuery()) {
                while (rows.next()) {
                    keys.add(new Key(rows.getLong(1), rows.getLong(2)));
                }
            }
        }
        return keys;
    }

    void insert(List<TableRow> rows) throws SQLException {
        if (rows.isEmpty()) {
            return;
        }
        List<SqlColumn> all = Stream.concat(columns.stream(), own.stream()).toList();
        String marks = String.join(", ", Collections.nCopies(all.size(), "?"));
        try (PreparedStatement insert =
                session.prepare("INSERT INTO " + name + " (" + SqlColumn.list(all) + ") VALUES (" + marks + ")")) {
            for (TableRow row : rows) {
                List<@Nullable Object> values =
                        new ArrayList<>(row.data().asMap().values());
                values.addAll(List.of(graph, row.id(), row.at().toEpochMilli()));
                for (int i = 0; i < all.size(); i++) {
                    all.get(i).bind(insert, i + 1, values.get(i));
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    void delete(List<Key> keys) throws SQLException {
        if (keys.isEmpty()) {
            return;
        }
        try (PreparedStatement delete = onOwnRows("DELETE", sql(ID) + " = ? AND " + sql(MILLIS) + " = ?")) {
            for (Key key : keys) {
                delete.setLong(2, key.id());
                delete.setLong(3, key.millis());
                delete.addBatch();
            }
            delete.executeBatch();
        }
    }

    void deleteSavedBy(Instant time) throws SQLException {
        try (PreparedStatement delete = onOwnRows("DELETE", sql(MILLIS) + " <= ?")) {
            delete.setLong(2, time.toEpochMilli());
            delete.executeUpdate();
        }
    }

    private PreparedStatement onOwnRows(String action, String condition) throws SQLException {
        PreparedStatement statement =
                session.prepare(action + " FROM " + name + " WHERE " + sql(GRAPH) + " = ? AND " + condition);
        statement.setString(1, graph);
        return statement;
    }

    private String sql(String ownColumn) {
        return own.get(OWN.indexOf(ownColumn)).sql();
    }

    /** Databases have no common way to say that a table is missing, so any failure to read it is taken for that. */
    private List<SqlColumn> findOrCreate(SavedTable table) throws SQLException {
        try {
            return session.columnsOf(name);
        } catch (SQLException unread) {
            session.rollBack();
            try {
                create(table);
            } catch (SQLException uncreated) {
                throw new BusException(
                        "cannot read the table " + table.name() + " (" + Complaints.brief(Reasons.of(unread))
                                + ") or create it (" + Complaints.brief(Reasons.of(uncreated)) + ")");
            }
            return session.columnsOf(name);
        }
    }

    private void create(SavedTable table) throws SQLException {
        List<String> declarations = new ArrayList<>();
        for (Column column : table.schema().columns()) {
            declarations.add(declaration(column));
        }
        declarations.add(session.name(GRAPH) + " VARCHAR(128)");
        declarations.add(session.name(ID) + " BIGINT");
        declarations.add(session.name(MILLIS) + " BIGINT");
        session.execute("CREATE TABLE " + name + " (" + String.join(", ", declarations) + ")");
        for (String column : List.of(ID, MILLIS)) {
            // The column comes first, as some databases cut long names short.
            session.execute("CREATE INDEX " + session.name(column + "_" + table.name()) + " ON " + name + " ("
                    + session.name(GRAPH) + ", " + session.name(column) + ")");
        }
    }

    private String declaration(Column column) throws SQLException {
        String type = switch (column.type()) {
            case VARCHAR -> "VARCHAR(4000)";
            case DOUBLE -> "DOUBLE PRECISION";
            case DECIMAL -> "DECIMAL(38, 10)";
            case TIME, TIMESTAMP -> column.type().name() + "(3)";
            case INTEGER, BIGINT, BOOLEAN, DATE -> column.type().name();
        };
        return session.name(column.name()) + " " + type;
    }
}
