package dev.carousel.store;

import java.sql.SQLException;

/** The highest id that each graph has used in each table. It outlasts the rows, so that no id comes twice. */
final class LastIds {
    private static final TableName TABLE = new TableName(Schemas.SYSTEM, "last_ids");
    private static final String WHERE = " WHERE graph = ? AND table_schema = ? AND table_name = ?";

    private LastIds() {}

    static void prepare(Sql sql) throws SQLException {
        sql.update("CREATE TABLE IF NOT EXISTS " + TABLE + " (graph VARCHAR_IGNORECASE,"
                + " table_schema VARCHAR_IGNORECASE, table_name VARCHAR_IGNORECASE, last_id BIGINT NOT NULL,"
                + " PRIMARY KEY (graph, table_schema, table_name))");
    }

    static long get(Sql sql, String graph, TableName name) throws SQLException {
        var found = sql.list(
                "SELECT last_id FROM " + TABLE + WHERE, row -> row.getLong(1), graph, name.schema(), name.table());
        return found.isEmpty() ? 0 : found.get(0);
    }

    static void set(Sql sql, String graph, TableName name, long id) throws SQLException {
        if (sql.update("UPDATE " + TABLE + " SET last_id = ?" + WHERE, id, graph, name.schema(), name.table()) == 0) {
            sql.update("INSERT INTO " + TABLE + " VALUES (?, ?, ?, ?)", graph, name.schema(), name.table(), id);
        }
    }
}
