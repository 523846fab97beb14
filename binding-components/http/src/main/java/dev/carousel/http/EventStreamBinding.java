package dev.carousel.http;

import dev.carousel.bus.Address;
import dev.carousel.bus.BusException;
import dev.carousel.bus.Direction;
import dev.carousel.bus.Host;
import dev.carousel.bus.Trust;
import dev.carousel.bus.binding.AddressForm;
import dev.carousel.bus.binding.AddressForm.PathHint;
import dev.carousel.bus.transport.TransportBinding;
import dev.carousel.bus.transport.Worker;
import java.util.List;
import java.util.Optional;
import org.apache.camel.CamelContext;

/** Takes the server-sent events of {@code sse:http://HOST/PATH}. The data of each is one message. */
public final class EventStreamBinding extends TransportBinding {
    private static final AddressForm STREAM = AddressForm.of(
                    Direction.IN,
                    "sse:",
                    new PathHint("URL", "http://localhost:9000/events"),
                    "Event stream",
                    "Follows another server's stream of server-sent events, and resumes after a break.")
            .with(Receiver.OPTIONS);

    private volatile SharedClient client = new SharedClient(Trust.STANDARD);

    @Override
    public List<String> schemes() {
        return List.of("sse");
    }

    @Override
    public List<AddressForm> forms() {
        return List.of(STREAM);
    }

    @Override
    public void check(Address address, Direction direction) {
        if (direction == Direction.OUT) {
            throw new IllegalArgumentException("an event stream can only be followed; to post rows, leave out sse:");
        }
        if (!address.path().matches("https?://.*")) {
            throw new IllegalArgumentException("give a whole URL, as in sse:http://localhost:9000/events");
        }
        STREAM.checkOptions(address);
        source(address);
    }

    @Override
    public Optional<String> claim(Address address) {
        return Optional.of("the stream " + address);
    }

    @Override
    public void open(Host host, CamelContext camel) throws Exception {
        super.open(host, camel);
        client = new SharedClient(host.access().trust());
    }

    @Override
    public AutoCloseable listen(Address address, Listener listener) {
        Worker worker = new Worker();
        worker.start("sse " + address.path(), new EventStream(source(address), address.path(), listener, worker));
        return worker;
    }

    @Override
    public Sender sender(Address address) {
        throw new BusException("nothing can be sent to " + address);
    }

    private Receiver source(Address address) {
        return new Receiver(address.path(), address, client);
    }
}
