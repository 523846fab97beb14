package dev.carousel.designer.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.carousel.designer.sample.Sample.Field;
import dev.carousel.designer.sample.Sample.Message;
import dev.carousel.designer.sample.Sample.Spelling;
import dev.carousel.event.XmlEvents;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads an event, a batch, a run of either, or a SOAP envelope. */
final class XmlSample {
    private static final String BATCH = "Batch_MsgObj";

    private record Node(String name, int line, String text, List<Node> children) {}

    private final Sample sample = new Sample();

    private XmlSample() {}

    static Sample read(byte[] text) {
        XmlSample reader = new XmlSample();
        try {
            // What is pasted is text already, so an encoding that it declares no longer applies.
            reader.readAll(XmlEvents.parser(text, UTF_8.name()));
            return reader.sample;
        } catch (XMLStreamException e) {
            var place = e.getLocation();
            String cause = "not well-formed XML: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw place == null
                    ? Sample.mistake(0, 0, cause)
                    : Sample.mistake(place.getLineNumber(), place.getColumnNumber(), cause);
        }
    }

    private void readAll(XMLStreamReader xml) throws XMLStreamException {
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.DTD) {
                throw Sample.mistake(xml.getLocation().getLineNumber(), 0, "a DOCTYPE is not allowed; remove it");
            }
            if (xml.isStartElement()) {
                Node top = node(xml);
                (isEnvelope(top) ? bodyOf(top) : List.of(top)).forEach(this::addMessage);
            }
        }
    }

    private Node node(XMLStreamReader xml) throws XMLStreamException {
        String name = xml.getLocalName();
        int line = xml.getLocation().getLineNumber();
        if (IntStream.range(0, xml.getAttributeCount())
                .anyMatch(i -> xml.getAttributeName(i).getNamespaceURI().isEmpty())) {
            sample.notes.add("An input reads elements only, so attributes are left out.");
        }
        StringBuilder text = new StringBuilder();
        List<Node> children = new ArrayList<>();
        for (int token = xml.next(); token != XMLStreamConstants.END_ELEMENT; token = xml.next()) {
            if (token == XMLStreamConstants.START_ELEMENT) {
                children.add(node(xml));
            } else if (token == XMLStreamConstants.CHARACTERS || token == XMLStreamConstants.CDATA) {
                text.append(xml.getText());
            }
        }
        return new Node(name, line, text.toString(), children);
    }

    private static boolean isEnvelope(Node top) {
        return top.name().equals("Envelope")
                && top.children().stream().anyMatch(child -> child.name().equals("Body"));
    }

    private static List<Node> bodyOf(Node envelope) {
        return envelope.children().stream()
                .filter(child -> child.name().equals("Body"))
                .flatMap(body -> body.children().stream())
                .toList();
    }

    private void addMessage(Node top) {
        if (top.name().endsWith(BATCH)) {
            top.children().forEach(this::addEvent);
        } else if (!top.children().isEmpty()
                && top.children().stream().noneMatch(child -> child.children().isEmpty())) {
            throw Sample.mistake(
                    top.line(),
                    0,
                    "<" + top.name() + "> holds no plain field. If it is a list of events, its name must end in "
                            + BATCH + "; or paste just one of them");
        } else {
            addEvent(top);
        }
    }

    private void addEvent(Node event) {
        List<Field> fields = event.children().stream()
                .map(child -> child.children().isEmpty()
                        ? new Field(child.name(), child.text(), Spelling.BARE)
                        : new Field(child.name(), null, Spelling.NESTED))
                .toList();
        sample.messages.add(new Message(event.line(), fields));
    }
}
