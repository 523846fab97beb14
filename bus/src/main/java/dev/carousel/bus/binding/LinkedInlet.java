package dev.carousel.bus.binding;

import dev.carousel.bus.Address;
import dev.carousel.bus.Batch;
import dev.carousel.bus.Port;
import dev.carousel.bus.UnavailableException;
import dev.carousel.bus.component.Link;
import dev.carousel.event.BadEventException;
import dev.carousel.event.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An inlet that sends across the router. */
record LinkedInlet(String assembly, Address address, Map<Port, Link> links, int maxEvents) implements Inlet {
    private static final int MAX_ID_LENGTH = 512;

    @Override
    public List<Port> ports() {
        return List.copyOf(links.keySet());
    }

    @Override
    public void send(@Nullable String messageId, Port port, List<Event> events) {
        if (!events.isEmpty()) {
            link(port).send(Batch.Events.of(port, List.of(message(messageId, events))));
        }
    }

    @Override
    public Read read(@Nullable String messageId, Function<Port, List<Event>> reader) {
        Map<Port, Batch.Message> byPort = new HashMap<>();
        links.keySet().forEach(port -> byPort.put(port, message(messageId, reader.apply(port))));
        return new Read(byPort);
    }

    @Override
    public void deliver(List<Read> messages) {
        List<Batch.Events> batches = links.keySet().stream()
                .map(port -> batchFor(port, messages))
                .filter(batch -> batch.size() > 0)
                .toList();
        // If a later graph refused, the next try of a message with no id would reach the earlier ones a second time.
        for (int i = 1; i < batches.size(); i++) {
            Port port = batches.get(i).port();
            if (!link(port).isProvided()) {
                throw new UnavailableException("the graph " + port.graph() + " is not running");
            }
        }
        batches.forEach(batch -> link(batch.port()).send(batch));
    }

    @Override
    public void trouble(@Nullable String reason) {
        links.values().forEach(link -> link.meter().trouble(reason));
    }

    @Override
    public void countSetAside() {
        links.values().forEach(link -> link.meter().setAside(1));
    }

    private Batch.Message message(@Nullable String id, List<Event> events) {
        if (events.size() > maxEvents) {
            throw new BadEventException(
                    "the message has " + events.size() + " events, over the limit of " + maxEvents + "; split it");
        }
        if (id != null && id.length() > MAX_ID_LENGTH) {
            throw new BadEventException("the message's id is over the limit of " + MAX_ID_LENGTH + " characters");
        }
        // An empty header is a client's placeholder, and would make all its messages repeats of the first.
        return new Batch.Message(id == null || id.isBlank() ? null : id.strip(), events);
    }

    private static Batch.Events batchFor(Port port, List<Read> messages) {
        return Batch.Events.of(
                port,
                messages.stream()
                        .map(read -> Objects.requireNonNull(read.byPort().get(port), "read by another inlet"))
                        .filter(message -> !message.events().isEmpty())
                        .toList());
    }

    private Link link(Port port) {
        return Objects.requireNonNull(links.get(port), "not a port of this inlet");
    }
}
