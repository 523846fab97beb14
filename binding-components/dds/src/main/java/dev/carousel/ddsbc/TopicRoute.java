package dev.carousel.ddsbc;

import dev.carousel.bus.Direction;
import dev.carousel.dds.DdsAddress;
import dev.carousel.dds.Membership;
import dev.carousel.dds.model.Endpoint;
import dev.carousel.dds.model.Topic;
import dev.carousel.dds.types.EventType;
import dev.carousel.event.Schema;
import dev.carousel.source.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One route's end in the domain: its type, its partners, and what keeps it from them. */
record TopicRoute(Membership membership, DdsAddress address, Direction direction) {
    /** How often the status is brought up to date. */
    static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

    private static final int MAX_NAMED = 3;

    /** The catalogue's, or else one of these columns. */
    EventType type(Schema columns) {
        return membership.type(address.type()).orElseGet(() -> EventType.of(address.type(), columns));
    }

    Topic topic(Schema columns) {
        return type(columns).on(address.topic());
    }

    /** The topic's writers for a route that reads, and its readers for one that writes. */
    List<Endpoint> partners() {
        return membership.participant().endpoints().stream()
                .filter(other ->
                        other.topic().name().equals(address.topic()) && other.writes() == (direction == Direction.IN))
                .toList();
    }

    Optional<String> mismatches(Topic ours) {
        List<String> found = partners().stream()
                .flatMap(other -> other.mismatch(ours, address.qos()).stream())
                .distinct()
                .sorted()
                .limit(MAX_NAMED)
                .toList();
        return found.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", found));
    }

    /** @param lastSampleAt by {@link System#nanoTime} */
    Optional<String> missedDeadline(long lastSampleAt) {
        return Optional.ofNullable(address.qos().deadline())
                .filter(deadline -> System.nanoTime() - lastSampleAt > deadline.toNanos())
                .map(deadline -> "deadline: there has been no sample for over " + Durations.format(deadline));
    }
}
