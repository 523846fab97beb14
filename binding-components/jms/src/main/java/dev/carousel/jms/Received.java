package dev.carousel.jms;

import dev.carousel.bus.Port;
import dev.carousel.bus.binding.Format;
import dev.carousel.event.BadEventException;
import dev.carousel.event.Event;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.util.List;
import java.util.Objects;
import org.apache.activemq.command.ActiveMQMessage;

/** A message that has been received and not yet acknowledged. */
record Received(Message message) {
    private static final int MAX_BYTES = 4 << 20;

    /** About how much memory it holds. */
    int size() {
        return ((ActiveMQMessage) message).getSize();
    }

    /** @throws BadEventException if it does not fit the port */
    List<Event> read(Port port) {
        try {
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
        } catch (JMSException e) {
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

    private static void checkLength(long length) {
        if (length > MAX_BYTES) {
            throw new BadEventException("the message is over the limit of " + MAX_BYTES + " bytes");
        }
    }
}
