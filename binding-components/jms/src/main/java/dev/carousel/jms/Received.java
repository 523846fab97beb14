package dev.carousel.jms;

import dev.carousel.bus.Port;
import dev.carousel.bus.binding.Format;
import dev.carousel.event.BadEventException;
import dev.carousel.event.Event;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.zip.InflaterInputStream;
import org.apache.activemq.command.ActiveMQMessage;
import org.apache.activemq.util.ByteArrayInputStream;
import org.jspecify.annotations.Nullable;

/** A message that has been received and not yet acknowledged. */
record Received(Message message) {
    private static final int MAX_BYTES = 4 << 20;

    /** JMS gives each send a new id, so a program that sends a message again needs a property to say so. */
    @Nullable
    String id() throws JMSException {
        String key = message.getStringProperty("idempotencyKey");
        return key == null || key.isBlank() ? message.getJMSMessageID() : key;
    }

    /** About how much memory it holds. */
    int size() {
        return ((ActiveMQMessage) message).getSize();
    }

    /** @throws BadEventException if it does not fit the port */
    List<Event> read(Port port) {
        try {
            checkExpansion();
            if (message instanceof TextMessage text) {
                String body = Objects.requireNonNullElse(text.getText(), "");
                checkLength(body.length());
                return Format.readText(port, body);
            }
            if (message instanceof BytesMessage bytes) {
                bytes.reset();
                checkLength(bytes.getBodyLength());
                byte[] body = new byte[(int) bytes.getBodyLength()];
                bytes.readBytes(body);
                return Format.of(body).read(port, body);
            }
        } catch (JMSException | IOException e) {
            throw new BadEventException("the body cannot be read: " + e.getMessage());
        }
        throw new BadEventException("only text and bytes messages are read; send JSON or XML in one of those");
    }

    /** The same message, with its body and properties, made ready to be sent on with the reason for its refusal. */
    Message asDeadLetter(JmsAddress source, String reason) throws JMSException {
        ActiveMQMessage letter = (ActiveMQMessage) ((ActiveMQMessage) message).copy();
        letter.setReadOnlyProperties(false);
        letter.setStringProperty("carouselReason", reason);
        letter.setStringProperty("carouselSource", source.toString());
        letter.setStringProperty("carouselMessageId", message.getJMSMessageID());
        letter.setRedeliveryCounter(0);
        return letter;
    }

    /** A compressed body may be a thousand times as large as it looks, so it is measured before it is held. */
    private void checkExpansion() throws IOException {
        ActiveMQMessage packed = (ActiveMQMessage) message;
        if (packed.isCompressed() && packed.getContent() != null) {
            InputStream content = new ByteArrayInputStream(packed.getContent());
            // Both kinds begin with their length. That of a text is compressed with it.
            if (message instanceof BytesMessage) {
                content.skipNBytes(Integer.BYTES);
            }
            try (InputStream body = new InflaterInputStream(content)) {
                checkLength(body.skip(2L * MAX_BYTES) - Integer.BYTES);
            }
        }
    }

    private static void checkLength(long length) {
        if (length > MAX_BYTES) {
            throw new BadEventException("the message is over the limit of " + MAX_BYTES + " bytes");
        }
    }
}
