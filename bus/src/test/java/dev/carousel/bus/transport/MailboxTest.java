package dev.carousel.bus.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.carousel.bus.binding.Transport.Message;
import dev.carousel.bus.testing.TestListener;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class MailboxTest {
    private final TestListener listener = new TestListener();

    @Test
    void aSenderFasterThanTheListenerLosesNothing() {
        List<String> sent = numbers(3 * Mailbox.MAX_MESSAGES);
        try (Mailbox mailbox = Mailbox.open("test", listener)) {
            sent.forEach(text -> mailbox.put(message(text)));
        }
        assertThat(listener.texts()).isEqualTo(sent);
        assertThat(listener.garbage()).isEmpty();
    }

    @Test
    void whatDoesNotFitWhileNothingIsTakenIsCounted() {
        listener.busy(true);
        try (Mailbox mailbox = Mailbox.open("test", listener)) {
            numbers(Mailbox.MAX_MESSAGES + 2).forEach(text -> mailbox.put(message(text)));
            assertThat(listener.garbage()).hasSize(2).allMatch(reason -> reason.contains("are waiting already"));
        }
        assertThat(listener.garbage())
                .hasSize(Mailbox.MAX_MESSAGES + 2)
                .endsWith("here: it was still waiting when the route stopped");
    }

    private static List<String> numbers(int count) {
        return IntStream.range(0, count).mapToObj(String::valueOf).toList();
    }

    private static Message message(String text) {
        return new Message(text.getBytes(UTF_8), null, "here", null);
    }
}
