package dev.carousel.soap;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.apache.cxf.binding.soap.SoapMessage;
import org.w3c.dom.Element;

/** As much of WS-Addressing as a one-way service needs. */
final class Addressing {
    static final String NAMESPACE = "http://www.w3.org/2005/08/addressing";

    /** The standard, and the draft that older toolkits still speak. */
    private static final List<String> NAMESPACES =
            List.of(NAMESPACE, "http://schemas.xmlsoap.org/ws/2004/08/addressing");

    /** Some clients insist on these. */
    static final Set<QName> UNDERSTOOD = NAMESPACES.stream()
            .flatMap(namespace -> Stream.of("Action", "To", "MessageID").map(name -> new QName(namespace, name)))
            .collect(toUnmodifiableSet());

    private Addressing() {}

    static Optional<String> messageId(SoapMessage message) {
        return NAMESPACES.stream()
                .map(namespace -> message.getHeader(new QName(namespace, "MessageID")))
                .filter(Objects::nonNull)
                .map(header -> ((Element) header.getObject()).getTextContent())
                .findFirst();
    }
}
