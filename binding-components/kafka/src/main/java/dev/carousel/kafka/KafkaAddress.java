package dev.carousel.kafka;

import dev.carousel.bus.Address;
import dev.carousel.bus.Direction;
import dev.carousel.bus.binding.Format;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What {@code kafka:TOPIC?brokers=HOST:PORT} means, with its other options. */
record KafkaAddress(Address address) {
    private static final Pattern TOPIC = Pattern.compile("(?!\\.\\.?$)[\\w.-]{1,249}");
    private static final Pattern BROKER = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5})");
    private static final int LAST_PORT = 65_535;

    /** A transaction gets several times as long, and brokers allow it 15 minutes. */
    private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(2);

    /** @throws IllegalArgumentException with a message for the user */
    void check(Direction direction) {
        (direction == Direction.IN ? KafkaForms.FROM : KafkaForms.TO).checkOptions(address);
        checkTopic(topic());
        brokers().forEach(KafkaAddress::socketOf);
        for (String name : List.of("user", "password", "group", "key")) {
            if (address.option(name).filter(String::isBlank).isPresent()) {
                throw new IllegalArgumentException("the option " + name + " is empty");
            }
        }
        if (user().isPresent() != address.option("password").isPresent()) {
            throw new IllegalArgumentException("the options user and password go together");
        }
        if (user().isEmpty() && !mechanism().equals("PLAIN")) {
            throw new IllegalArgumentException("the option sasl needs the options user and password");
        }
        if (timeout().compareTo(LONGEST_TIMEOUT) > 0) {
            throw new IllegalArgumentException("timeout can be 2m at most");
        }
        if (direction == Direction.OUT) {
            Format.of(address);
        } else if (deadLetters().equals(topic())) {
            throw new IllegalArgumentException("deadLetters must name another topic than " + topic());
        } else {
            checkTopic(deadLetters());
        }
    }

    String topic() {
        return address.path();
    }

    /** Each as HOST:PORT. */
    List<String> brokers() {
        String all = address.option("brokers")
                .orElseThrow(() -> new IllegalArgumentException(
                        "the option brokers is required; write kafka:" + topic() + "?brokers=HOST:PORT"));
        return Stream.of(all.split(",", -1)).map(String::strip).toList();
    }

    /** Not yet resolved. */
    static InetSocketAddress socketOf(String broker) {
        Matcher parts = BROKER.matcher(broker);
        int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
        if (port < 1 || port > LAST_PORT) {
            throw new IllegalArgumentException("brokers must be HOST:PORT, or several with commas between them");
        }
        return InetSocketAddress.createUnresolved(parts.group(1), port);
    }

    Optional<String> user() {
        return address.option("user");
    }

    String mechanism() {
        return KafkaForms.SASL.valueIn(address).toUpperCase(Locale.ROOT);
    }

    /** A password travels in the clear only if the address says so. */
    boolean usesTls() {
        return address.option("tls").map("required"::equals).orElse(user().isPresent());
    }

    Duration timeout() {
        return KafkaForms.TIMEOUT.durationIn(address);
    }

    String group(String assembly) {
        return address.option("group").orElse("carousel." + assembly.toLowerCase(Locale.ROOT) + "." + topic());
    }

    /** Two readers in one group would each get only some of the topic's partitions. */
    String claim(String group) {
        return "the group " + group + " of " + this;
    }

    boolean startsAtLatest() {
        return KafkaForms.START.valueIn(address).equals("latest");
    }

    String deadLetters() {
        return address.option("deadLetters").orElse(topic() + ".dlq");
    }

    /** For logs and messages: no credentials. */
    @Override
    public String toString() {
        return "kafka:" + topic() + " at " + String.join(",", new TreeSet<>(brokers()));
    }

    private static void checkTopic(String name) {
        if (!TOPIC.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "'" + name + "' is not a topic's name; use up to 249 ASCII letters, digits and . _ -");
        }
    }
}
