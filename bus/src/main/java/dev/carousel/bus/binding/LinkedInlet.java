package dev.carousel.bus.binding;

import dev.carousel.bus.Address;
import dev.carousel.bus.Batch;
import dev.carousel.bus.Port;
import dev.carousel.bus.UnavailableException;
import dev.carousel.bus.component.Link;
import dev.carousel.event.Event;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An inlet that sends across the router. */
record LinkedInlet(String assembly, Address address, Map<Port, Link> links) implements Inlet {
    @Override
    public List<Port> ports() {
        return List.copyOf(links.keySet());
    }

    @Override
    public void send(@Nullable String messageId, Port port, List<Event> events) {
        if (!events.isEmpty()) {
            link(port).send(new Batch.Events(port, events, messageId));
        }
    }

    @Override
    public void deliver(@Nullable String messageId, Function<Port, List<Event>> reader) {
        List<Batch.Events> batches = links.keySet().stream()
                .map(port -> new Batch.Events(port, reader.apply(port), messageId))
                .filter(batch -> batch.size() > 0)
                .toList();
        // If a later graph refused, the sender's next try would reach the earlier ones a second time.
        for (int i = 1; i < batches.size(); i++) {
            Port port = batches.get(i).port();
            if (!link(port).isProvided()) {
                throw new UnavailableException("the graph " + port.graph() + " is not running");
            }
        }
        batches.forEach(batch -> link(batch.port()).send(batch));
    }

    private Link link(Port port) {
        return Objects.requireNonNull(links.get(port), "not a port of this inlet");
    }
}
