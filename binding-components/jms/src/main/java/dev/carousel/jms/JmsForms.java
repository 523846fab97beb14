package dev.carousel.jms;

import dev.carousel.bus.Direction;
import dev.carousel.bus.binding.AddressForm;
import dev.carousel.bus.binding.AddressForm.PathHint;
import dev.carousel.bus.binding.AddressOption;
import dev.carousel.bus.binding.Format;
import java.util.List;

/** The four kinds of JMS address, and their options. */
final class JmsForms {
    private static final PathHint READS = new PathHint("Name", "reads");
    private static final PathHint ALERTS = new PathHint("Name", "alerts");
    private static final AddressOption DEAD_LETTERS =
            AddressOption.text("deadLetters", "The queue for bad messages, in place of DLQ.NAME.");
    private static final AddressOption SUBSCRIPTION = AddressOption.text(
            "subscription", "The name of a durable subscription, which keeps messages while the route is down.");
    private static final List<AddressOption> CONNECTION = List.of(
            AddressOption.text("broker", "Another broker than this server's, as tcp://HOST:PORT or ssl://HOST:PORT."),
            AddressOption.text("user", "The name with which to sign in to that broker."),
            AddressOption.text("password", "That user's password. {{secret:NAME}} keeps it out of the file."));

    private static final AddressForm FROM_QUEUE = AddressForm.of(
                    Direction.IN, "jms:queue:", READS, "JMS queue", "Reads JSON or XML messages from a queue.")
            .with(DEAD_LETTERS)
            .with(CONNECTION);
    private static final AddressForm FROM_TOPIC = AddressForm.of(
                    Direction.IN, "jms:topic:", READS, "JMS topic", "Subscribes to JSON or XML messages on a topic.")
            .with(DEAD_LETTERS, SUBSCRIPTION)
            .with(CONNECTION);
    private static final AddressForm TO_QUEUE = AddressForm.of(
                    Direction.OUT,
                    "jms:queue:",
                    ALERTS,
                    "JMS queue",
                    "Sends each row to a queue, as a persistent message.")
            .with(Format.OPTIONS)
            .with(CONNECTION);
    private static final AddressForm TO_TOPIC = AddressForm.of(
                    Direction.OUT, "jms:topic:", ALERTS, "JMS topic", "Publishes each row on a topic.")
            .with(Format.OPTIONS)
            .with(CONNECTION);

    static final List<AddressForm> ALL = List.of(FROM_QUEUE, FROM_TOPIC, TO_QUEUE, TO_TOPIC);

    private JmsForms() {}

    static AddressForm of(Direction direction, boolean topic) {
        if (direction == Direction.IN) {
            return topic ? FROM_TOPIC : FROM_QUEUE;
        }
        return topic ? TO_TOPIC : TO_QUEUE;
    }
}
