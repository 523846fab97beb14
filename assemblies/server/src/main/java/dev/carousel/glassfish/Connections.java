package dev.carousel.glassfish;

import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Problem;
import dev.carousel.source.Spelling;
import dev.carousel.source.XmlElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.namespace.QName;

/** Follows an assembly's connections from each process's endpoints to the WSDL ports that hold their addresses. */
final class Connections {
    private final SunZip zip;
    private final Wsdls wsdls;
    private final Rewiring rewiring;

    Connections(SunZip zip, Rewiring rewiring) {
        this.zip = zip;
        this.wsdls = zip.wsdls();
        this.rewiring = rewiring;
    }

    void follow() {
        List<Problem> mistakes = new ArrayList<>();
        for (XmlElement connection : zip.connections()) {
            try {
                follow(Xml.first(connection, "consumer"), Xml.first(connection, "provider"));
            } catch (InvalidSourceException e) {
                mistakes.addAll(e.problems());
            }
        }
        if (!mistakes.isEmpty()) {
            throw new InvalidSourceException(mistakes);
        }
    }

    private void follow(XmlElement consumer, XmlElement provider) {
        List<End> senders = endsAt(consumer);
        List<End> inputs = endsAt(provider);
        if (senders.isEmpty() && inputs.isEmpty()) {
            XmlElement lost = portAt(consumer).isPresent() ? provider : consumer;
            throw portAt(lost).isEmpty()
                    ? missing(lost)
                    : new InvalidSourceException(
                            consumer.location(), "this connection joins two bindings; write a Camel route for that");
        }
        if (senders.isEmpty()) {
            connect(inputs, consumer);
        } else if (inputs.isEmpty()) {
            connect(senders, provider);
        } else {
            End output = senders.get(0);
            rewiring.connect(output, new OldAddress.Neighbour(inputFor(output, inputs, provider)), provider.location());
        }
    }

    private void connect(List<End> ends, XmlElement endpoint) {
        Optional<WsdlPort> found = portAt(endpoint);
        if (found.isEmpty()) {
            OldAddress elsewhere = new OldAddress.Unknown(nameOf(endpoint), "which no WSDL in the assembly has");
            ends.forEach(end -> rewiring.connect(end, elsewhere, endpoint.location()));
            return;
        }
        WsdlPort port = found.get();
        for (End end : ends) {
            port.addressesOf(end)
                    .forEach(old -> rewiring.connect(end, old, port.address().location()));
        }
    }

    /** A process has one endpoint for all its inputs, and one for each output. */
    private List<End> endsAt(XmlElement endpoint) {
        QName service = Xml.name(endpoint, "service-name");
        return zip.processes().stream()
                .flatMap(process -> process.ends().stream())
                .filter(end -> service.equals(new QName(end.processId(), end.service())))
                .toList();
    }

    private Optional<WsdlPort> portAt(XmlElement endpoint) {
        return wsdls.port(Xml.name(endpoint, "service-name"), Xml.attribute(endpoint, "endpoint-name"));
    }

    private static End inputFor(End output, List<End> inputs, XmlElement provider) {
        return inputs.stream()
                .filter(input -> inputs.size() == 1 || input.hasOperation(output.operation()))
                .findFirst()
                .orElseThrow(() -> new InvalidSourceException(
                        provider.location(),
                        output + " calls the operation " + output.operation() + ", which this process does not have"
                                + Spelling.hint(
                                        output.operation(),
                                        inputs.stream().map(End::operation).toList())));
    }

    private static InvalidSourceException missing(XmlElement endpoint) {
        return new InvalidSourceException(
                endpoint.location(), "no process or WSDL in the assembly has " + nameOf(endpoint));
    }

    private static String nameOf(XmlElement endpoint) {
        return "the endpoint " + Xml.attribute(endpoint, "endpoint-name") + " of " + Xml.name(endpoint, "service-name");
    }
}
