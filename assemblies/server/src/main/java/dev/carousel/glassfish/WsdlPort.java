package dev.carousel.glassfish;

import dev.carousel.source.XmlElement;
import java.util.ArrayList;
import java.util.List;

/** A port of a WSDL: its address, and the operations of its binding. */
record WsdlPort(XmlElement address, List<XmlElement> operations) {

    /** The addresses that it gives an operator: none if it has no operation for it. */
    List<OldAddress> addressesOf(End end) {
        List<OldAddress> found = new ArrayList<>();
        for (XmlElement operation : operations) {
            // A receiver's one operation may have any name.
            if (end.hasOperation(Xml.attribute(operation, "name")) || (!end.isInput() && operations.size() == 1)) {
                found.add(addressOf(operation));
            }
        }
        return found.stream().distinct().toList();
    }

    private OldAddress addressOf(XmlElement operation) {
        return switch (address.namespace().replaceFirst("/$", "")) {
            case "http://schemas.xmlsoap.org/wsdl/soap" ->
                new OldAddress.Soap(Xml.attribute(address, "location"), false);
            case "http://schemas.xmlsoap.org/wsdl/soap12" ->
                new OldAddress.Soap(Xml.attribute(address, "location"), true);
            case "http://schemas.sun.com/jbi/wsdl-extensions/jms" -> {
                XmlElement jms = Xml.first(operation, "operation");
                boolean durable =
                        Xml.attribute(jms, "subscriptionDurability", "").equalsIgnoreCase("Durable");
                yield new OldAddress.Jms(
                        Xml.attribute(address, "connectionURL"),
                        Xml.attribute(jms, "destinationType", "Queue").equalsIgnoreCase("Topic") ? "topic" : "queue",
                        Xml.attribute(jms, "destination"),
                        durable ? Xml.attribute(jms, "subscriptionName") : "",
                        Xml.attribute(jms, "messageSelector", ""));
            }
            case "http://schemas.sun.com/jbi/wsdl-extensions/file" ->
                new OldAddress.File(
                        Xml.attribute(address, "fileDirectory"),
                        Xml.attribute(Xml.first(operation, "input", "message"), "fileName"));
            default -> new OldAddress.Unknown("an address of " + address.namespace(), "which is not SOAP, JMS or file");
        };
    }
}
