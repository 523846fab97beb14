package dev.carousel.designer.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.carousel.source.XmlSource;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlTextTest {
    @ParameterizedTest
    @CsvSource({
        "UTF-8,UTF-8,false",
        "UTF-8,UTF-8,true",
        "windows-1252,windows-1252,false",
        "UTF-16,UTF-16LE,true",
        "UTF-16,UTF-16BE,true"
    })
    void anEditKeepsTheEncodingTheMarkAndTheLineEnds(String declared, Charset charset, boolean marked) {
        String text = "<?xml version='1.0' encoding='" + declared + "'?>\n<a>\n  K\u00F8 \u20AC1\n</a>\n";
        String onDisk = (marked ? "\uFEFF" : "") + text.replace("\n", "\r\n");

        XmlText file = XmlText.read("a.xml", onDisk.getBytes(charset));

        assertThat(file.text()).isEqualTo(text);
        assertThat(file.encodeEdit("a.xml", text.replace("\u20AC1", "\u20AC2")))
                .isEqualTo(onDisk.replace("\u20AC1", "\u20AC2").getBytes(charset));
        assertThat(XmlText.read("a.xml", XmlText.encode("a.xml", text)).text()).isEqualTo(text);
        assertThat(XmlSource.parse("a.xml", XmlText.encode("a.xml", text))
                        .text()
                        .value())
                .contains("K\u00F8 \u20AC1");
    }

    @Test
    void aCharacterThatTheEncodingLacksIsRefusedUntilTheDeclarationChanges() {
        String text = "<?xml version='1.0' encoding='ISO-8859-1'?>\n<a>x</a>";
        XmlText file = XmlText.read("a.xml", text.getBytes(UTF_8));
        String edited = text.replace(">x<", ">\u884C<");

        assertThatThrownBy(() -> file.encodeEdit("a.xml", edited))
                .hasMessageStartingWith("a.xml:2:4: error: the character U+884C cannot be written in ISO-8859-1");
        String mended = edited.replace("ISO-8859-1", "UTF-8");
        assertThat(file.encodeEdit("a.xml", mended)).isEqualTo(mended.getBytes(UTF_8));
    }

    @Test
    void bytesThatAreNotInTheEncodingAreRefusedAndNotReplaced() {
        assertThatThrownBy(() -> XmlText.read("a.xml", "<a>\r\n K\u00F8 </a>".getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageStartingWith("a.xml:2:3: error: it is not in UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-9", "UTF-16"})
    void aFileWhoseDeclarationIsWrongStillOpens(String declared) {
        String text = "<?xml version='1.0' encoding='" + declared + "'?><a>\u00F8</a>";

        assertThat(XmlText.read("a.xml", text.getBytes(UTF_8)).text()).isEqualTo(text);
    }
}
