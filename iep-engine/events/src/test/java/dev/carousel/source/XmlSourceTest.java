package dev.carousel.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XmlSourceTest {
    private static final String DOCUMENT = """
            <?xml version="1.0" encoding="%s"?>
            <root><!-- é --> <child note="b='no'"
            \tb = 'é &amp; HERE'>x &lt; y
              <![CDATA[ &amp; <
              THERE]]> LAST</child></root>
            """;

    @ParameterizedTest
    @CsvSource({"UTF-8, false, false", "UTF-8, true, true", "UTF-16, false, true", "ISO-8859-1, false, false"})
    void knowsWhereEachCharacterStoodHoweverTheFileWasSaved(String encoding, boolean byteOrderMark, boolean crlf) {
        String text =
                (byteOrderMark ? "\uFEFF" : "") + DOCUMENT.formatted(encoding).replace("\n", crlf ? "\r\n" : "\n");

        XmlElement child = XmlSource.parse("f.xml", text.getBytes(Charset.forName(encoding)))
                .children()
                .get(0);

        assertThat(child.location()).hasToString("f.xml:2:18");
        assertThat(child.attributes().get("b").location()).hasToString("f.xml:3:2");
        assertThat(placeOf("HERE", child.attribute("b"))).isEqualTo("f.xml:3:15");
        assertThat(placeOf("y", child.text())).isEqualTo("f.xml:3:28");
        assertThat(placeOf("THERE", child.text())).isEqualTo("f.xml:5:3");
        assertThat(placeOf("LAST", child.text().replace(0, 1, "longer").strip()))
                .isEqualTo("f.xml:5:12");
    }

    @Test
    void knowsWhereARootOnTheFirstLineStoodAfterAByteOrderMark() {
        XmlElement root = XmlSource.parse("f.xml", "\uFEFF<a b='c'>d</a>".getBytes(StandardCharsets.UTF_8));

        assertThat(root.location()).hasToString("f.xml:1:1");
        assertThat(root.text().location()).hasToString("f.xml:1:10");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <a>n < 4</a>                                       | Write < as &lt;
            <a><b></a>                                         | f.xml:1:9: error: not well-formed XML
            <!DOCTYPE a [<!ENTITY e SYSTEM "f.txt">]><a>&e;</a> | a DOCTYPE is not allowed
            <a/><a/>                                           | not well-formed XML
            ''                                                 | the file is empty
            ' '                                                | not well-formed XML
            ' <?xml version="1.0"?><a/>'                       | nothing may come before <?xml
            """)
    void saysWhyItCannotRead(String text, String reason) {
        assertThatThrownBy(() -> XmlSource.parse("f.xml", text.getBytes(StandardCharsets.UTF_8)))
                .isInstanceOf(InvalidSourceException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void saysHowToMendAFileThatWindowsSavedInItsOwnEncoding() {
        byte[] saved = DOCUMENT.formatted("UTF-8").getBytes(Charset.forName("windows-1252"));

        assertThatThrownBy(() -> XmlSource.parse("f.xml", saved))
                .isInstanceOf(InvalidSourceException.class)
                .hasMessageContaining("it is not in UTF-8. Save it so, or name its encoding");
    }

    private static String placeOf(String word, SourceText text) {
        return text.locationOf(text.value().indexOf(word)).toString();
    }
}
