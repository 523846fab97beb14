package dev.carousel.legacy;

import static dev.carousel.legacy.Iep.event;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** That Derby's SQL means the same here. */
class SqlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DIFF_IN_MILLISECONDS(Reads.seen, Reads.ems_timestamp)  | BIGINT    | 31536000250
            diff_in_days(due, DATE('2025-12-30'))                  | INTEGER   | 3
            2 * DIFF_IN_DAYS(DATE(CURRENT TIMESTAMP), due)         | INTEGER   | -2
            Reads.EMS_SEQID                                        | BIGINT    | 1
            DOUBLE(Reads.value) / 2                                | DOUBLE    | 3.5
            reads.VALUE / 2.0                                      | INTEGER   | 3
            UCASE(Reads.bag)                                       | CLOB      | B7
            'Reads.ems_seqid, ${x} and ]]> <stay>'                 | VARCHAR   | Reads.ems_seqid, ${x} and ]]> <stay>
            COALESCE(NULL,Reads.bag) -- Reads's own                | VARCHAR   | b7
            """)
    void expressions(String expression, String type, String value) {
        Iep process = new Iep("bag VARCHAR, value INTEGER, seen TIMESTAMP, due DATE")
                .schema("out", "v " + type)
                .operator(
                        "StreamProjectionAndFilter",
                        "id=it; name=It; inputIdList=in; outputSchemaId=out; fromClause=Reads; toColumnList=v; fromColumnList="
                                + expression);

        assertThat(process.rowsOf("It", event("b7", 7, "2027-01-01T00:00:00.250Z", "2026-01-02")))
                .containsExactly("{v=" + value + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INTEGER | 1                   | 2                   | AVG(Reads.n)         | DOUBLE  | 1.0
            INTEGER | -1                  | -2                  | AVG(n)               | DOUBLE  | -1.0
            INTEGER | 1                   | 2                   | AVG (n)              | INTEGER | 1
            INTEGER | 1                   | 2                   | AVG(n + 2) * 10      | INTEGER | 30
            INTEGER | 1                   | 2                   | AVG(n * 1.0)         | DOUBLE  | 1.5
            DOUBLE  | 1                   | 2                   | AVG(n)               | DOUBLE  | 1.5
            BIGINT  | 9223372036854775801 | 9223372036854775804 | AVG(n)               | BIGINT  | 9223372036854775802
            BIGINT  | 1                   | 4                   | AVG(DISTINCT n)      | DOUBLE  | 2.0
            """)
    void anAverageOfWholeNumbersIsWhole(
            String type, String first, String second, String expression, String column, String value) {
        Iep process = new Iep("n " + type)
                .schema("out", "v " + column)
                .operator(
                        "TupleBasedAggregator",
                        "id=it; name=It; inputIdList=in; outputSchemaId=out; size=2; increment=2; start=1; toColumnList=v; fromColumnList="
                                + expression);

        assertThat(process.rowsOf("It", event(first), event(second))).containsExactly("{v=" + value + "}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Reads.due='02-Jan-2026'",
                "'2-JAN-2026' = Reads.due",
                "due = DATE('01/02/2026')",
                "due BETWEEN '1.1.2026' AND '31.01.2026'",
                "due NOT IN ('02/01/2026', '03/01/2026')",
                "seen > '2026-01-02-08.30.00' AND seen < '2026-01-02-08.30.00.500000'",
                "due < '1/3/2026' AND '01/02/2026' = bag AND bag IN ('01/02/2026')"
            })
    void aDateMayBeWrittenAsDerbyOrOracleTookItAndTextStaysText(String condition) {
        Iep process = new Iep("bag VARCHAR, due DATE, seen TIMESTAMP")
                .schema("out", "due DATE")
                .operator(
                        "StreamProjectionAndFilter",
                        "id=it; name=It; inputIdList=in; outputSchemaId=out; fromColumnList=due; toColumnList=due; whereClause="
                                + condition);

        assertThat(process.rowsOf(
                        "It",
                        event("01/02/2026", "2026-01-02", "2026-01-02T08:30:00.250Z"),
                        event("01/02/2026", "2026-02-01", "2026-02-01T08:30:00.250Z")))
                .containsExactly("{due=2026-01-02}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2_hours", "last hour", "in-flight", "Distinct", "Union", "bag"})
    void anOperatorMayHaveAnyName(String name) {
        Iep process = new Iep("bag VARCHAR")
                .operator("TupleBasedWindow", "id=w; name=" + name + "; inputIdList=in; size=5")
                .operator(
                        "StreamProjectionAndFilter",
                        "id=it; name=It; inputIdList=in; staticInputIdList=w; outputSchemaId=reads; fromClause=Reads;"
                                + " fromColumnList=Reads.bag; toColumnList=bag; whereClause=2 = (SELECT COUNT(*) FROM %1$s WHERE %1$s.bag = Reads.bag) AND bag = '%1$s'"
                                        .formatted(name));

        assertThat(process.rowsOf("It", event(name), event("other"), event(name)))
                .containsExactly("{bag=" + name + "}");
    }

    @Test
    void columnsAreFilledByNameInTheSchemasOrder() {
        Iep process = new Iep("bag VARCHAR, kilos INTEGER")
                .schema("out", "Kilos FLOAT, gate VARCHAR, tag VARCHAR")
                .operator(
                        "StreamProjectionAndFilter",
                        "id=it; name=It; inputIdList=in; outputSchemaId=out; fromClause=Reads r; fromColumnList=r.bag\\r.kilos; toColumnList=TAG\\kilos");

        assertThat(process.rowsOf("It", event("B7", 20))).containsExactly("{Kilos=20.0, gate=null, tag=B7}");
    }

    @Test
    void aLineBreakInALiteralIsKept() {
        Iep process = new Iep("bag VARCHAR")
                .operator(
                        "StreamProjectionAndFilter",
                        "id=it; name=It; inputIdList=in; outputSchemaId=reads; fromColumnList=bag; toColumnList=bag; whereClause=bag <> 'a\nb'");

        assertThat(process.rowsOf("It", event("a\nb"), event("c"))).containsExactly("{bag=c}");
    }
}
