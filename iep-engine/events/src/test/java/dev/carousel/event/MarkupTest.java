package dev.carousel.event;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkupTest {
    private static final Schema SCHEMA = Schema.of(new Column("note", ColumnType.VARCHAR, false, true));
    private static final XmlEvents XML = new XmlEvents("urn:x", "Read", SCHEMA);

    @Test
    void elementsPassThroughWithTheNamespacesThatTheyUse() {
        Event event = XML.read("<Read xmlns:t='urn:tags'><note>see <t:tag id='7'>A &amp; B</t:tag><b/></note></Read>")
                .get(0);

        String markup = "see <t:tag xmlns:t=\"urn:tags\" id=\"7\">A &amp; B</t:tag><b/>";
        assertThat(event.get("note")).isEqualTo(markup);
        assertThat(XML.write(event)).contains("<note>" + markup + "</note>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "A & B",
                "A &amp; B",
                "<open>",
                "<a/></field><field>",
                "<a/></field><!--",
                "</note><Tag>-</Tag><note>"
            })
    void anythingElseStaysText(String text) {
        String message = XML.write(SCHEMA.eventOf(text));

        assertThat(XML.read(message).get(0).get("note")).isEqualTo(text);
    }
}
