package dev.carousel.kafka;

import dev.carousel.bus.Direction;
import dev.carousel.bus.binding.AddressForm;
import dev.carousel.bus.binding.AddressForm.PathHint;
import dev.carousel.bus.binding.AddressOption;
import dev.carousel.bus.binding.Format;
import java.util.List;

/** The two kinds of Kafka address, and their options. */
final class KafkaForms {
    static final AddressOption SASL = AddressOption.choice(
                    "sasl", List.of("plain", "scram-sha-256", "scram-sha-512"), "How the user signs in.")
            .withDefault("plain");
    static final AddressOption TIMEOUT = AddressOption.duration("timeout", "How long to wait for the brokers' answer.")
            .withDefault("5s");
    static final AddressOption START = AddressOption.choice(
                    "start", List.of("earliest", "latest"), "Where a group starts that has not read the topic before.")
            .withDefault("earliest");

    private static final AddressOption BROKERS =
            AddressOption.text("brokers", "Some of the cluster's brokers, as HOST:PORT,HOST:PORT. Required.");
    private static final List<AddressOption> CONNECTION = List.of(
            AddressOption.text("user", "The name with which to sign in to the brokers."),
            AddressOption.text("password", "That user's password. {{secret:NAME}} keeps it out of the file."),
            SASL,
            AddressOption.choice(
                    "tls",
                    List.of("required", "off"),
                    "Whether connections are encrypted. Unless you choose, they are if there is a user."),
            TIMEOUT);

    static final AddressForm FROM = AddressForm.of(
                    Direction.IN,
                    "kafka:",
                    new PathHint("Topic", "reads"),
                    "Kafka topic",
                    "Reads the committed JSON or XML records of a topic.")
            .with(
                    BROKERS,
                    AddressOption.text("group", "The consumer group, in place of carousel.ASSEMBLY.TOPIC."),
                    START,
                    AddressOption.text("deadLetters", "The topic for bad records, in place of TOPIC.dlq."))
            .with(CONNECTION);
    static final AddressForm TO = AddressForm.of(
                    Direction.OUT,
                    "kafka:",
                    new PathHint("Topic", "alerts"),
                    "Kafka topic",
                    "Writes each row to a topic, exactly once.")
            .with(BROKERS, AddressOption.text("key", "The column whose text is each record's key."))
            .with(Format.OPTIONS)
            .with(CONNECTION);

    private KafkaForms() {}
}
