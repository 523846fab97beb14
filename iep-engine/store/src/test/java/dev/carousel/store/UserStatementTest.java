package dev.carousel.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.carousel.engine.host.SavedTable;
import dev.carousel.engine.host.TableRow;
import dev.carousel.event.Column;
import dev.carousel.event.ColumnType;
import dev.carousel.event.Schema;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UserStatementTest extends StoreFixture {
    @Test
    void aNameNeedsItsSchemaOnlyWhenSeveralGraphsHaveIt() {
        attach("belt-1", READS).listener("reads").added(read(1, 0, "A"));
        assertThat(select("select READS.BAG from Reads")).containsExactly("A");

        attach("Belt-2", READS).listener("reads").added(read(1, 0, "B"));
        assertThatThrownBy(() -> select("SELECT * FROM reads"))
                .hasMessage("name the table reads in full: \"belt-1\".\"reads\" or \"belt-2\".\"reads\"");
        assertThat(select("SELECT bag FROM \"belt-2\".reads")).containsExactly("B");
        assertThatThrownBy(() -> select("SELECT * FROM raeds"))
                .hasMessage("there is no table raeds; did you mean reads?");
    }

    @Test
    void theTablesCanBeListed() {
        attach("belt", READS);

        assertThat(select("SELECT table_schema, table_name FROM information_schema.tables"
                        + " WHERE table_schema NOT IN ('information_schema', '_carousel', '_names')"))
                .containsExactly("belt|reads");
        assertThat(select("SHOW TABLES FROM belt")).containsExactly("reads|belt");

        execute("CREATE TABLE sites (id INT)");
        assertThat(select("show tables;")).containsExactly("sites|_reference", "reads|belt");
    }

    @Test
    void anyNameStaysAName() {
        Schema awkward = new Schema(Stream.of("value", "user", "order", "key", "year", "a\"; --")
                .map(name -> new Column(name, ColumnType.INTEGER))
                .toList());
        store.attach("it's \"x\"", List.of(new SavedTable("select", awkward, null, false, null, false, false)))
                .listener("select")
                .added(new TableRow(1, second(0), awkward.eventOf(1, 2, 3, 4, 5, 6)));

        assertThat(select("SELECT value, User, ORDER, key, year, \"a\"\"; --\" FROM \"select\""))
                .containsExactly("1|2|3|4|5|6");
        assertThat(select("SELECT /* it's */ 'user''s order', \"user\" FROM \"select\" WHERE user = 2 ORDER BY order"))
                .containsExactly("user's order|2");
        assertThat(select("SELECT EXTRACT(YEAR FROM _at), _at + INTERVAL '1' MINUTE FROM \"select\""))
                .containsExactly("2026|2026-01-01T00:01:00.000Z");
    }

    @Test
    void columnsKeepTheirSpellingAndRowsAreLimited() {
        GraphTables tables = attach("belt", READS);
        tables.listener("reads").added(read(1, 0, "A"));
        tables.listener("reads").added(read(2, 0, "B"));
        String query = "SELECT bag, antennaID FROM reads";

        assertThat(store.query(query, 1, Duration.ofSeconds(30)))
                .isEqualTo(new QueryResult.Rows(List.of("bag", "antennaID"), List.of(List.of("A", "1")), true));
        assertThat(store.query(query, 2, Duration.ofSeconds(30))).hasFieldOrPropertyWithValue("truncated", false);
    }

    @Test
    void anEndlessQueryIsStopped() {
        String endless = "SELECT SUM(x * x) FROM SYSTEM_RANGE(1, 1000000) a, SYSTEM_RANGE(1, 1000000) b(y)";

        assertThatThrownBy(() -> store.query(endless, 1, Duration.ofMillis(50)))
                .hasMessage("the statement was stopped after 50ms");
    }

    @Test
    void usersKeepTablesOfTheirOwn() {
        attach("belt", READS).listener("reads").added(read(1, 0, "A"));
        execute("CREATE TABLE antennas (id INT PRIMARY KEY, place VARCHAR)");
        assertThat(execute("INSERT INTO antennas VALUES (1, 'check-in'), (2, 'gate')"))
                .isEqualTo(new QueryResult.Updated(2));
        restart();

        assertThat(select("SELECT bag, place FROM reads JOIN antennas ON id = antennaID"))
                .containsExactly("A|check-in");
    }

    @Test
    void tablesThatGraphsWriteAreReadOnly() {
        attach("belt", READS).listener("reads").added(read(1, 0, "A"));
        store.attach("hall", List.of(new SavedTable("everyone", READS, null, true, null, false, false)));

        for (String change : List.of(
                "DELETE FROM reads",
                "UPDATE belt.reads SET bag = 'X'",
                "TRUNCATE TABLE everyone",
                "DROP TABLE PUBLIC.everyone",
                "ALTER TABLE belt.reads DROP COLUMN bag",
                "CREATE TABLE notes (id BIGINT REFERENCES belt.reads (_id))")) {
            assertThatThrownBy(() -> execute(change), change).hasMessageContaining("read-only");
        }
        assertThat(select("SELECT bag FROM reads")).containsExactly("A");
    }

    @Test
    void filesAndJavaAreOutOfReach() {
        for (String statement : List.of(
                "SELECT FILE_READ('" + folder.resolve("format") + "')",
                "CALL CSVWRITE('" + folder.resolve("out.csv") + "', 'SELECT 1')",
                "CREATE ALIAS magnitude FOR 'java.lang.Math.sqrt'",
                "SHUTDOWN")) {
            assertThatThrownBy(() -> execute(statement), statement).hasMessageContaining("needs admin rights");
        }
    }
}
