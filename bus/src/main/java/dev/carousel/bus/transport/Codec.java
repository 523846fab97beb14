package dev.carousel.bus.transport;

import dev.carousel.bus.Address;
import dev.carousel.bus.Batch;
import dev.carousel.bus.Port;
import dev.carousel.bus.binding.Format;
import dev.carousel.event.Event;
import java.util.List;

/** How the messages of one address spell events and rows. */
public interface Codec {
    /** @throws dev.carousel.event.BadEventException if any part of the message does not fit the port */
    List<Event> read(Port port, byte[] message);

    /** One of {@link Batch.Rows#messages}: as one text, or as a text for each of its rows. */
    List<String> write(Batch.Rows message);

    /** Reads JSON and XML, and writes whichever the address asks for. */
    static Codec standard(Address address) {
        Format format = Format.of(address);
        return new Codec() {
            @Override
            public List<Event> read(Port port, byte[] message) {
                return Format.of(message).read(port, message);
            }

            @Override
            public List<String> write(Batch.Rows message) {
                return List.of(format.write(message, address));
            }
        };
    }
}
