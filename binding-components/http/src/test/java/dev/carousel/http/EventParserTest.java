package dev.carousel.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.carousel.web.Call;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventParserTest {
    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void givesTheSameEventsWhereverTheBytesAreCut(String lineEnd) {
        byte[] stream =
                "\uFEFFid: 1\ndata: é\ndata:two\n\n: a comment\n\nevent: x\ndata: three\n\nid: 9\n\nid: 10\ndata: unfinished"
                        .replace("\n", lineEnd)
                        .getBytes(UTF_8);
        for (int cut = 0; cut <= stream.length; cut++) {
            List<String> events = new ArrayList<>();
            var parser = new EventParser("");
            for (var part :
                    List.of(ByteBuffer.wrap(stream, 0, cut), ByteBuffer.wrap(stream, cut, stream.length - cut))) {
                parser.read(part, (id, data) -> events.add(id + "=" + new String(data, UTF_8)));
            }

            assertThat(events).containsExactly("1=é\ntwo", "null=three");
            assertThat(parser.lastId()).isEqualTo("9");
        }
    }

    @Test
    void refusesAnEventWithNoEnd() {
        assertThatThrownBy(
                        () -> new EventParser("").read(ByteBuffer.allocate(Call.MAX_BODY_BYTES + 1), (id, data) -> {}))
                .hasMessageContaining("over the limit");
    }
}
