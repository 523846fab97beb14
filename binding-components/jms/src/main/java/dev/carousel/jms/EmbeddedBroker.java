package dev.carousel.jms;

import jakarta.jms.JMSException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.TransportConnector;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;
import org.apache.activemq.util.JMSExceptionSupport;

/** A persistent ActiveMQ with one TCP listener, and neither JMX nor discovery. */
final class EmbeddedBroker {
    private static final long MEMORY_BYTES = 64L << 20;
    private static final long MAX_FRAME_BYTES = 16L << 20;

    private final BrokerService broker;
    private final URI uri;

    private EmbeddedBroker(BrokerService broker, URI uri) {
        this.broker = broker;
        this.uri = uri;
    }

    /** @throws IOException with a message for the user, if the address cannot be had */
    static EmbeddedBroker start(Path folder, String host, int port) throws Exception {
        BrokerService broker = configured(folder);
        TransportConnector connector;
        try {
            connector = broker.addConnector(
                    new URI("tcp", null, host, port, null, "wireFormat.maxFrameSize=" + MAX_FRAME_BYTES, null));
        } catch (IOException e) {
            Throwable cause = e;
            while (!(cause instanceof SocketException) && cause.getCause() != null) {
                cause = Objects.requireNonNull(cause.getCause());
            }
            throw new IOException("cannot listen for JMS on " + host + ":" + port + ": " + cause.getMessage(), e);
        }
        broker.addConnector(broker.getVmConnectorURI());
        // A broker that fails to start stops itself.
        broker.start();
        InetSocketAddress bound = connector.getServer().getSocketAddress();
        String reachable = bound.getAddress().isAnyLocalAddress() ? "127.0.0.1" : host;
        return new EmbeddedBroker(broker, new URI("tcp", null, reachable, bound.getPort(), null, null, null));
    }

    URI uri() {
        return uri;
    }

    /** For the server's own routes, which need no socket. */
    ActiveMQConnectionFactory connections() {
        return JmsAddress.connectionsTo(broker.getVmConnectorURI() + "?create=false");
    }

    /** How many messages a queue holds, including those that a consumer has not yet acknowledged. */
    long depth(ActiveMQQueue queue) throws JMSException {
        try {
            return broker.getDestination(queue)
                    .getDestinationStatistics()
                    .getMessages()
                    .getCount();
        } catch (Exception e) {
            throw JMSExceptionSupport.create(e);
        }
    }

    void stop() throws Exception {
        broker.stop();
        broker.waitUntilStopped();
    }

    private static BrokerService configured(Path folder) throws IOException {
        BrokerService broker = new BrokerService();
        // Brokers in one JVM are registered by name. Nothing that is stored depends on it.
        broker.setBrokerName("carousel-" + UUID.randomUUID());
        broker.setUseJmx(false);
        broker.setUseShutdownHook(false);
        broker.setDataDirectoryFile(folder.toFile());
        broker.setTmpDataDirectory(folder.resolve("overflow").toFile());
        KahaDBPersistenceAdapter store = new KahaDBPersistenceAdapter();
        store.setDirectory(folder.resolve("kahadb").toFile());
        store.getLocker().setFailIfLocked(true);
        broker.setPersistenceAdapter(store);
        broker.getSystemUsage().getMemoryUsage().setLimit(MEMORY_BYTES);
        // The disk is the only limit.
        broker.getSystemUsage().getStoreUsage().setLimit(0);
        broker.getSystemUsage().getTempUsage().setLimit(0);
        return broker;
    }
}
