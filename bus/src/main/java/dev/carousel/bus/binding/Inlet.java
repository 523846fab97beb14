package dev.carousel.bus.binding;

import dev.carousel.bus.Address;
import dev.carousel.bus.Batch;
import dev.carousel.bus.Port;
import dev.carousel.event.Event;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An address that routes start from, with all the graph inputs that they lead to. Any thread may use it. If one of
 * those inputs changes, the bus takes the binding's routes down and asks for them again with a new inlet.
 *
 * <p>Sending returns once the graph has taken the whole batch. Otherwise none of it is taken, and the cause is a
 * {@link dev.carousel.event.BadEventException} (do not send it again) or a
 * {@link dev.carousel.bus.UnavailableException} (do, later).
 */
public interface Inlet {
    /** The name of the assembly that has the routes. */
    String assembly();

    Address address();

    /** At least one, in the order of their routes. */
    List<Port> ports();

    /** Sends events across the router to one of the {@link #ports}. */
    default void send(Port port, List<Event> events) {
        send(null, port, events);
    }

    /** @param messageId the sender's name for the message, if it gave one: a repeat is acknowledged, and not taken */
    void send(@Nullable String messageId, Port port, List<Event> events);

    /**
     * Sends one message to all the {@link #ports}. It is read for each of them before it is sent to any.
     *
     * @param reader such as {@code port -> JsonEvents.read(port.schema(), body)}; no events means nothing to send
     */
    default void deliver(Function<Port, List<Event>> reader) {
        deliver(null, reader);
    }

    /** @param messageId as for {@link #send(String, Port, List)} */
    default void deliver(@Nullable String messageId, Function<Port, List<Event>> reader) {
        deliver(List.of(read(messageId, reader)));
    }

    /** Reads a message for all the {@link #ports}, and sends nothing. */
    Read read(@Nullable String messageId, Function<Port, List<Event>> reader);

    /** Sends several messages, in order, for the price of one write to each graph's journal. */
    void deliver(List<Read> messages);

    /** Tells {@code status} and the health check why nothing comes in now, or null once it does again. */
    void trouble(@Nullable String reason);

    /** Counts a bad message that the binding has put somewhere, since it cannot tell the sender. */
    void countSetAside();

    /** A message that fits every port. */
    record Read(Map<Port, Batch.Message> byPort) {}
}
