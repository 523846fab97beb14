package dev.carousel.bus.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.carousel.bus.Address;
import dev.carousel.bus.Batch;
import dev.carousel.bus.BusException;
import dev.carousel.bus.Host;
import dev.carousel.bus.binding.Inlet;
import dev.carousel.bus.binding.Outlet;
import dev.carousel.bus.binding.Routes;
import dev.carousel.bus.binding.Transport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/**
 * Makes routes of a transport's {@link #listen} and {@link #sender}. It must {@link #claim} each incoming address, and
 * throws a {@link BusException} for one that clashes with an address in use.
 */
public abstract class TransportBinding implements Transport {
    private final Map<Address, Listening> listenings = new HashMap<>();
    private volatile @Nullable Host host;

    /** It lasts while an inlet uses it or an upgrade holds it, so that no device notices the upgrade. */
    private static final class Listening {
        final InletListener listener;
        final AutoCloseable source;
        int holds;

        Listening(InletListener listener, AutoCloseable source) {
            this.listener = listener;
            this.source = source;
        }
    }

    @Override
    public void open(Host server, CamelContext camel) throws Exception {
        host = server;
    }

    @Override
    public final synchronized void receive(Inlet inlet, Routes routes) throws Exception {
        Address address = inlet.address();
        Listening held = listenings.get(address);
        Listening listening = held == null ? start(inlet) : held;
        listening.listener.attach(inlet);
        routes.onStop(() -> leave(address, listening));
    }

    @Override
    public final synchronized AutoCloseable hold(Address address) {
        for (Map.Entry<Address, Listening> entry : listenings.entrySet()) {
            if (entry.getKey().text().equals(address.text())) {
                Address key = entry.getKey();
                Listening listening = entry.getValue();
                listening.holds++;
                return () -> release(key, listening);
            }
        }
        return () -> {};
    }

    @Override
    public void send(Outlet outlet, Routes routes) throws Exception {
        Sender sender = opened(() -> sender(outlet.address()));
        routes.onStop(sender);
        Codec codec = codec(outlet.address());
        routes.fromMessages()
                .process(exchange -> write(exchange.getIn().getMandatoryBody(Batch.Rows.class), codec, sender));
    }

    protected Codec codec(Address address) {
        return Codec.standard(address);
    }

    protected final Host host() {
        return Objects.requireNonNull(host, "the binding is not open");
    }

    /** False where an assembly is only checked, with no server. */
    protected final boolean isOpen() {
        return host != null;
    }

    /** Opens something for a route. What an upgrade holds for the old version gives way, if the two clash. */
    protected final synchronized <T> T opened(Callable<T> opening) throws Exception {
        try {
            return opening.call();
        } catch (BusException clash) {
            for (Map.Entry<Address, Listening> entry : Map.copyOf(listenings).entrySet()) {
                if (!entry.getValue().listener.isAttached()) {
                    end(entry.getKey(), entry.getValue());
                }
            }
            return opening.call();
        }
    }

    protected static void write(Batch.Rows message, Codec codec, Sender sender) {
        List<String> texts = codec.write(message);
        for (int i = 0; i < texts.size(); i++) {
            sender.send(message.rows().get(i).id(), texts.get(i).getBytes(UTF_8));
        }
    }

    private Listening start(Inlet inlet) throws Exception {
        Address address = inlet.address();
        InletListener listener = new InletListener(inlet, codec(address), new BadMessages(host().logs(), address));
        Listening listening = new Listening(listener, opened(() -> listen(address, listener)));
        listenings.put(address, listening);
        return listening;
    }

    private synchronized void leave(Address address, Listening listening) throws Exception {
        if (listening.holds == 0) {
            end(address, listening);
        }
        listening.listener.detach();
    }

    private synchronized void release(Address address, Listening listening) throws Exception {
        if (--listening.holds == 0 && !listening.listener.isAttached()) {
            end(address, listening);
        }
    }

    private void end(Address address, Listening listening) throws Exception {
        if (listenings.remove(address, listening)) {
            listening.source.close();
        }
    }
}
