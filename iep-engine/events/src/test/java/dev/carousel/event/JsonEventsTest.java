package dev.carousel.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonEventsTest {
    private static final Schema READS =
            Schema.of(new Column("bag", ColumnType.VARCHAR, true), new Column("antenna", ColumnType.INTEGER));

    @Test
    void readsAnObjectOrAnArrayByNameAndIgnoresWhatItDoesNotKnow() {
        assertThat(read("\uFEFF{\"BAG\":7}")).containsExactly(READS.eventOf("7", null));
        assertThat(read("[{\"antenna\":\"2\",\"more\":{\"bag\":[1]},\"bag\":\"é\"},{\"bag\":\"\",\"antenna\":null}]"))
                .containsExactly(READS.eventOf("é", 2), READS.eventOf("", null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"antenna":1}                        | field bag is required
            [{"bag":"a"},{"bag":"b","antenna":"x"}] | event 2: field antenna: 'x' is not an integer
            {"tag":"a"}                          | no known field; expected bag, antenna
            {"bag":"a","Bag":"b"}                | field bag is given twice
            {"bag":["a"]}                        | field bag: expected a single value
            [{"bag":"a"},7]                      | event 2: expected a JSON object
            {"bag":"a"}{"bag":"b"}               | more follows the first JSON value
            [{"bag":"a"}                         | not valid JSON at line 1
            ''                                   | expected a JSON object
            """)
    void refusesAWholeMessageAndSaysWhere(String message, String reason) {
        assertThatThrownBy(() -> read(message))
                .isInstanceOf(BadEventException.class)
                .hasMessageStartingWith(reason);
    }

    @Test
    void writesARowOnOneLine() {
        OutputRow row = new OutputRow(
                Instant.EPOCH, "Out", "Out-1", READS.eventOf("a\"\n", null), new OutputRow.Change(false, 4));

        assertThat(JsonEvents.write(row)).isEqualTo("""
                {"at":"1970-01-01T00:00:00.000Z","output":"Out","id":"Out-1","op":"-","seq":4,\
                "data":{"bag":"a\\"\\n","antenna":null}}""");
    }

    private static List<Event> read(String json) {
        return JsonEvents.read(READS, json.getBytes(StandardCharsets.UTF_8));
    }
}
