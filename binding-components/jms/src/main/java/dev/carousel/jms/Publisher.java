package dev.carousel.jms;

import dev.carousel.bus.Batch;
import dev.carousel.bus.UnavailableException;
import dev.carousel.bus.binding.Format;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.TextMessage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends rows as text messages. All that are waiting share one transaction, and so one write to the broker's disk. */
final class Publisher implements AutoCloseable {
    private final JmsAddress address;
    private final ConnectionFactory connections;
    private final Format format;
    private volatile @Nullable Link link;

    Publisher(JmsAddress address, ConnectionFactory connections, Format format) {
        this.address = address;
        this.connections = connections;
        this.format = format;
    }

    void send(Batch.Rows rows) {
        try {
            Link open = link;
            if (open == null) {
                open = Link.open(connections, Optional.empty());
                link = open;
            }
            Destination destination = address.destination();
            for (Batch.Rows message : rows.messages()) {
                TextMessage text = open.session().createTextMessage(format.write(message, address.address()));
                text.setStringProperty("carouselId", message.rows().get(0).id());
                open.producer().send(destination, text);
            }
            open.session().commit();
        } catch (JMSException e) {
            close();
            throw new UnavailableException(address + " is out of reach: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        Link open = link;
        link = null;
        if (open != null) {
            open.close();
        }
    }
}
