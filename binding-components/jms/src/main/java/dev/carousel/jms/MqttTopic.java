package dev.carousel.jms;

import dev.carousel.bus.Address;
import dev.carousel.bus.Direction;
import org.apache.activemq.command.ActiveMQDestination;
import org.apache.activemq.command.ActiveMQTopic;
import org.apache.activemq.transport.mqtt.MQTTProtocolSupport;

/** A topic as MQTT spells it, or a filter of topics. */
record MqttTopic(String name) {
    private static final int MAX_LENGTH = 200;

    /** @throws IllegalArgumentException with the fix */
    static void check(Address address, Direction direction) {
        String name = address.path();
        if (name.startsWith("//")) {
            throw new IllegalArgumentException(
                    "MQTT uses the server's own broker; give only a topic, as in mqtt:hall/reads");
        }
        // The broker reads a comma as a list of topics, trims spaces, and keeps $ for itself.
        if (name.length() > MAX_LENGTH || name.contains(",") || name.matches("\\$.*|(.*/)?\\s.*|.*\\s(/.*)?")) {
            throw new IllegalArgumentException("a topic has up to " + MAX_LENGTH
                    + " characters, with no comma, no $ at its start, and no space at either end of a level");
        }
        if (direction == Direction.OUT && name.matches(".*[+#].*")) {
            throw new IllegalArgumentException("a row goes to one topic, so it can have neither + nor #");
        }
        if (name.matches(".*([^/][+#]|\\+[^/]|#.).*")) {
            throw new IllegalArgumentException(
                    "+ stands for one whole level and # for all the rest, as in hall/+/reads or hall/#");
        }
    }

    static MqttTopic of(ActiveMQDestination topic) {
        return new MqttTopic(MQTTProtocolSupport.convertActiveMQToMQTT(topic.getPhysicalName()));
    }

    MqttTopic reply() {
        return new MqttTopic(name + "/reply");
    }

    ActiveMQTopic inBroker() {
        return new ActiveMQTopic(MQTTProtocolSupport.convertMQTTToActiveMQ(name));
    }
}
