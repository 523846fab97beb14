package dev.carousel.designer.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.carousel.event.Column;
import dev.carousel.event.ColumnType;
import dev.carousel.event.CsvEvents;
import dev.carousel.event.Event;
import dev.carousel.event.JsonEvents;
import dev.carousel.event.Schema;
import dev.carousel.event.XmlEvents;
import dev.carousel.source.InvalidSourceException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InferredColumnsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 -2                                | integer
            1 3000000000                        | bigint
            1 2.5 1.5e3                         | double
            0.5 9007199254740993                | decimal
            0.1234567890123456789               | decimal
            12345678901234567890123             | varchar
            0012 12                             | varchar
            +4712345678                         | varchar
            12E4                                | varchar
            1 x                                 | varchar
            TRUE false                          | boolean
            true 1                              | varchar
            2026-01-31                          | date
            2026-01-31 2026-01-31T10:00:00Z     | timestamp
            2026-02-30                          | varchar
            9:30 14:30:05.250                   | time
            31/01/2026                          | varchar
            """)
    void aTypeIsWidenedOverAllRows(String values, String type) throws IOException {
        assertThat(accepted("v\n" + values.replace(' ', '\n'), CsvEvents::read)).isEqualTo("(v " + type + ")");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            v~1.5~n/a~2       | v is varchar because of 'n/a' at line 3.
            v~kg~1.5          | v is varchar because of 'kg' at line 2.
            v~2~"1,200"       | v is varchar because of '1,200' at line 3, which is no plain number.
            v~(7.5)           | v is varchar because of '(7.5)' at line 2, which is no plain number.
            {"v":"12"}        | v is varchar because of '12' at line 1, which is in quotes.
            v~2 Mar 2026      | v is varchar because of '2 Mar 2026' at line 2; a date must be written as 2026-01-31.
            v~31/01/2026      | v is varchar because of '31/01/2026' at line 2; a date must be written as 2026-01-31.
            v~12~0013         | v is varchar, so that it keeps its leading zeros.
            tag;v~B7;1.200    | v has 1.200, which is read as a fraction; remove the point if it marks thousands.
            tag,v~B7,1.200    | ``
            """)
    void aTypeThatMaySurpriseIsExplained(String sample, String note) throws IOException {
        assertThat(String.join("\n", infer(sample.replace('~', '\n')).notes())).isEqualTo(note);
    }

    @Test
    void jsonSaysWhatIsTextAndWhatCannotBeAColumnIsNoted() throws IOException {
        String json = """
                [{"tag":"12","kilos":1,"seen":"2026-01-31 10:00","ok":true,"gate-no":4,"at":{"x":1},"none":null},
                 {"TAG":"13","kilos":2e1,"legs":[1],"twice":1,"Twice":2}]""";

        assertThat(accepted(json, JsonEvents::read))
                .isEqualTo("(tag varchar, kilos double, seen timestamp, ok boolean, none varchar)");
        assertThat(String.join("\n", infer(json).notes()))
                .contains(
                        "seen has times with no zone",
                        "'gate-no' is left out",
                        "'at' is left out: it is nested",
                        "none has no value",
                        "'legs'",
                        "line 2 has it more than once");
    }

    @Test
    void aSpreadsheetsFileIsReadAsAnInputReadsIt() throws IOException {
        assertThat(accepted("\uFEFFtag;kilos;note;\r\n0012;1,5;\"a;b\";\r\n\r\n0013;2;;\r\n", CsvEvents::read))
                .isEqualTo("(tag varchar, kilos double, note varchar)");
        assertThat(accepted("tag\tkilos\nB7\t1,5\n", CsvEvents::read)).isEqualTo("(tag varchar, kilos varchar)");
        assertThat(accepted(",tag\n0,B7\n", CsvEvents::read)).isEqualTo("(tag varchar)");
        assertThat(accepted("tag,kilos\n", CsvEvents::read)).isEqualTo("(tag varchar, kilos varchar)");
    }

    @Test
    void xmlMayBeAnEventABatchOrAnEnvelope() throws IOException {
        String event = "<In_MsgObj><tag>B7</tag><kilos> 3 </kilos><leg>1</leg><leg>2</leg><box><x/></box></In_MsgObj>";
        String batch =
                "<c:InBatch_MsgObj xmlns:c='urn:c'>" + event + "<In_MsgObj><kilos/></In_MsgObj></c:InBatch_MsgObj>";
        BiFunction<Schema, byte[], List<Event>> input = (schema, xml) -> new XmlEvents("urn:c", "In", schema).read(xml);

        for (String xml : List.of(event, batch, event + "\n" + event)) {
            assertThat(accepted(xml, input)).isEqualTo("(tag varchar, kilos integer)");
        }
        assertThat(infer("<s:Envelope xmlns:s='urn:s'><s:Header><To>x</To></s:Header><s:Body>" + batch
                                + "</s:Body></s:Envelope>")
                        .columns())
                .isEqualTo(infer(batch).columns());
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
        {"at":"2026-01-01T00:00:00Z","input":"Bags","data":{"tag":"B7","kilos":3}}
        {"at":"2026-01-01T00:00:01Z"}
        {"at":"2026-01-01T00:00:02Z","input":"Belts","data":{"belt":1}}""", """
        at,input,tag,kilos,belt
        2026-01-01T00:00:00Z,Bags,B7,3,
        2026-01-01T00:00:01Z
        2026-01-01T00:00:02Z,Belts,,,1"""})
    void aRecordingGivesTheColumnsOfItsFirstInput(String recording) throws IOException {
        assertThat(schemaOf(recording)).hasToString("(tag varchar, kilos integer)");
        assertThat(infer(recording).notes()).anyMatch(note -> note.endsWith("the columns of Bags."));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                 | the file is empty
            []                                 | it holds no event
            {"a":1}~{"a":}                     | :2:6: error: not valid JSON
            {"a":1}~{"b":{}}                   | :2: error: this event has no field that can be a column. 'b' is left out
            [1]                                | :1:2: error: an event is a JSON object
            a,b~1,2,3                          | :2: error: this row has 3 cells
            // reads~{"a":1,"b":2}             | :1: error: this line neither starts JSON or XML
            Report,,~,,~a,b,c~1,2,3            | :1: error: this line neither starts JSON or XML
            a~1,5                              | :2: error: this row has 2 cells
            1,2~3,4                            | '1' is left out
            <a>~<b></a>                        | :2:6: error: not well-formed XML
            <!DOCTYPE a><a/>                   | a DOCTYPE is not allowed
            <all><one><a>1</a></one></all>     | its name must end in Batch_MsgObj
            """)
    void whatNoInputWouldAcceptIsRefusedWithItsPlace(String sample, String words) {
        assertThatThrownBy(() -> infer(sample.replace('~', '\n')))
                .isInstanceOf(InvalidSourceException.class)
                .hasMessageContaining(words);
    }

    /** The columns, once an input's own reader has taken the sample with them. */
    private static String accepted(String sample, BiFunction<Schema, byte[], List<Event>> reader) throws IOException {
        Schema schema = schemaOf(sample);
        assertThat(reader.apply(schema, sample.getBytes(UTF_8)))
                .allMatch(event -> event.schema().equals(schema));
        return schema.toString();
    }

    private static Schema schemaOf(String sample) throws IOException {
        return new Schema(infer(sample).columns().stream()
                .map(column -> new Column(
                        column.name(), ColumnType.valueOf(column.type().toUpperCase(Locale.ROOT))))
                .toList());
    }

    private static InferredColumns infer(String sample) throws IOException {
        return InferredColumns.of(sample.getBytes(UTF_8));
    }
}
