package dev.carousel.event;

import static javax.xml.XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.DTD;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamWriter2;
import org.jspecify.annotations.Nullable;

/**
 * The events of one operator X as IEP's XML: an {@code X_MsgObj} with a child for each field, or an
 * {@code XBatch_MsgObj} of those. Only the top element is written in the namespace. Reading ignores namespaces, and
 * takes the elements of another operator too, so that one graph's output can be another's input. Thread-safe.
 */
public final class XmlEvents {
    private static final String EVENT_SUFFIX = "_MsgObj";
    private static final String BATCH_SUFFIX = "Batch" + EVENT_SUFFIX;
    private static final String SEQ = "SeqId";
    private static final String OP = "Tag";
    private static final String PREFIX = "msgns";
    private static final int MAX_DEPTH = 64;
    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");
    private static final XMLInputFactory INPUT = newInputFactory();
    private static final XMLOutputFactory OUTPUT = new WstxOutputFactory();

    private final String namespace;
    private final String operation;
    private final Schema schema;
    private final List<String> fields;
    private final Map<String, Integer> respelledColumns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** @param namespace {@link #namespaceOf} the graph, unless clients already know another */
    public XmlEvents(String namespace, String operator, Schema schema) {
        this.namespace = namespace;
        this.operation = XmlNames.ofOperator(operator);
        this.schema = schema;
        this.fields = schema.names().stream().map(XmlNames::ofColumn).toList();
        for (int i = 0; i < fields.size(); i++) {
            if (schema.indexOf(fields.get(i)) < 0) {
                respelledColumns.put(fields.get(i), i);
            }
        }
    }

    public static String namespaceOf(String graph) {
        return "urn:carousel:" + graph;
    }

    /** Text with U+FFFD in place of each character that XML cannot carry, even as a reference. */
    public static String carriable(String text) {
        return NOT_XML.matcher(text).replaceAll("\uFFFD");
    }

    /**
     * A parser for {@link #readElement} that follows no DTD or entity, for a message that has events somewhere inside.
     *
     * @param charset what the transport says; null to let the message tell
     */
    public static XMLStreamReader parser(byte[] message, @Nullable String charset) throws XMLStreamException {
        return INPUT.createXMLStreamReader(new ByteArrayInputStream(message), charset);
    }

    public String namespace() {
        return namespace;
    }

    public Schema schema() {
        return schema;
    }

    /** X: the operator's name as an identifier. */
    public String operation() {
        return operation;
    }

    public String eventElement() {
        return operation + EVENT_SUFFIX;
    }

    public String batchElement() {
        return operation + BATCH_SUFFIX;
    }

    /** The name of each column's element, in the schema's order. */
    public List<String> fieldElements() {
        return fields;
    }

    /**
     * Reads a whole message, or a run of them such as a log holds.
     *
     * @throws BadEventException if any part of it does not fit
     */
    public List<Event> read(byte[] message) {
        try {
            return readToEnd(parser(message, null));
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /** As {@link #read(byte[])}, for text that is already decoded. */
    public List<Event> read(String message) {
        try {
            return readToEnd(INPUT.createXMLStreamReader(new StringReader(message)));
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /**
     * Reads the event or the batch at whose start the reader stands, and leaves it at that element's end.
     *
     * @throws BadEventException if any part of it does not fit
     */
    public List<Event> readElement(XMLStreamReader xml) throws XMLStreamException {
        String name = xml.getLocalName();
        if (!name.endsWith(BATCH_SUFFIX) || name.equals(eventElement())) {
            return List.of(readEvent(xml));
        }
        return readChildren(xml);
    }

    /**
     * Reads each child of the element at whose start the reader stands as an event, as those of a batch or of an
     * {@code X_ResponseObj} are, and leaves it at that element's end.
     *
     * @throws BadEventException if any part of it does not fit
     */
    public List<Event> readChildren(XMLStreamReader xml) throws XMLStreamException {
        List<Event> events = new ArrayList<>();
        while (nextChild(xml)) {
            try {
                events.add(readEvent(xml));
            } catch (BadEventException e) {
                throw e.in("event " + (events.size() + 1));
            }
        }
        return events;
    }

    /** A parser's complaint as the sender's mistake. */
    public static BadEventException malformed(XMLStreamException e) {
        Location place = e.getLocation();
        String where = place == null ? "" : " at line " + place.getLineNumber() + ", column " + place.getColumnNumber();
        String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        return new BadEventException("not well-formed XML" + where + ": " + cause);
    }

    /** An {@code X_MsgObj}. Like all that is written here, it is one line with no XML declaration. */
    public String write(Event event) {
        return document(eventElement(), xml -> writeFields(event, xml));
    }

    /** An {@code X_MsgObj} whose fields are followed by SeqId, Timestamp and Tag, as far as they apply. */
    public String write(OutputRow row, boolean timestamped) {
        return document(eventElement(), xml -> writeFields(row, timestamped, xml));
    }

    /** An {@code X_RequestObj}, with which a service is called. */
    public String writeRequest(Event event) {
        return document(operation + "_RequestObj", xml -> writeFields(event, xml));
    }

    public String writeBatch(List<Event> events) {
        return document(batchElement(), xml -> {
            for (Event event : events) {
                xml.writeStartElement(eventElement());
                writeFields(event, xml);
                xml.writeEndElement();
            }
        });
    }

    public String writeBatch(List<OutputRow> rows, boolean timestamped) {
        return document(batchElement(), xml -> {
            for (OutputRow row : rows) {
                xml.writeStartElement(eventElement());
                writeFields(row, timestamped, xml);
                xml.writeEndElement();
            }
        });
    }

    private List<Event> readToEnd(XMLStreamReader xml) throws XMLStreamException {
        List<Event> events = new ArrayList<>();
        int messages = 0;
        while (xml.hasNext()) {
            int token = xml.next();
            if (token == DTD) {
                throw new BadEventException("a DOCTYPE is not allowed; remove it");
            }
            if (token == START_ELEMENT) {
                messages++;
                try {
                    events.addAll(readElement(xml));
                } catch (BadEventException e) {
                    throw messages == 1 ? e : e.in("message " + messages);
                }
            }
        }
        // Closing hands the parser's buffers to the next message.
        xml.close();
        if (messages == 0) {
            throw new BadEventException("no XML element; expected " + eventElement() + " or " + batchElement());
        }
        return events;
    }

    private Event readEvent(XMLStreamReader xml) throws XMLStreamException {
        EventBuilder event = schema.newEvent();
        String element = xml.getLocalName();
        boolean numbered = false;
        while (nextChild(xml)) {
            String field = xml.getLocalName();
            int position = positionOf(field);
            if (position >= 0) {
                event.set(position, readValue(xml, schema.column(position)));
            } else if (!numbered || !field.equals(OP)) {
                skipElement(xml);
            } else if (Markup.read(xml).text().matches("[+-]")) {
                throw BadEventException.rowOfRelation(element.replace(EVENT_SUFFIX, ""));
            }
            numbered |= field.equals(SEQ);
        }
        return event.build();
    }

    private int positionOf(String field) {
        int position = schema.indexOf(field);
        return position >= 0 ? position : respelledColumns.getOrDefault(field, -1);
    }

    private static @Nullable String readValue(XMLStreamReader xml, Column column) throws XMLStreamException {
        String nil = xml.getAttributeValue(W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil");
        String text = column.xml() ? Markup.read(xml).text() : readText(xml);
        return "true".equals(nil) || "1".equals(nil) ? null : text;
    }

    private static String readText(XMLStreamReader xml) throws XMLStreamException {
        String field = xml.getLocalName();
        StringBuilder text = new StringBuilder();
        for (int token = xml.next(); token != END_ELEMENT; token = xml.next()) {
            if (token == START_ELEMENT) {
                throw new BadEventException(
                        "field " + field + ": expected a single value, not the element " + xml.getLocalName());
            }
            if (token == CHARACTERS || token == CDATA) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
        }
        return text.toString();
    }

    /** Moves to the start of the next child, or else to the parent's end. */
    private static boolean nextChild(XMLStreamReader xml) throws XMLStreamException {
        int token = xml.next();
        while (token != START_ELEMENT && token != END_ELEMENT) {
            token = xml.next();
        }
        return token == START_ELEMENT;
    }

    private static void skipElement(XMLStreamReader xml) throws XMLStreamException {
        int depth = 1;
        while (depth > 0) {
            depth += nextChild(xml) ? 1 : -1;
        }
    }

    private void writeFields(OutputRow row, boolean timestamped, XMLStreamWriter xml) throws XMLStreamException {
        writeFields(row.data(), xml);
        OutputRow.Change change = row.change();
        if (change != null) {
            writeField(SEQ, Long.toString(change.seq()), xml);
        }
        if (timestamped) {
            writeField("Timestamp", ColumnType.TIMESTAMP.format(row.at()), xml);
        }
        if (change != null) {
            writeField(OP, change.op(), xml);
        }
    }

    private void writeFields(Event event, XMLStreamWriter xml) throws XMLStreamException {
        for (int i = 0; i < fields.size(); i++) {
            Object value = event.get(i);
            if (value == null) {
                xml.writeEmptyElement(fields.get(i));
                xml.writeNamespace("xsi", W3C_XML_SCHEMA_INSTANCE_NS_URI);
                xml.writeAttribute("xsi", W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil", "true");
            } else if (schema.column(i).xml() && value instanceof String text) {
                writeMarkup(fields.get(i), carriable(text), xml);
            } else {
                writeField(
                        fields.get(i), value instanceof String text ? carriable(text) : ValueText.format(value), xml);
            }
        }
    }

    private static void writeField(String name, String text, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement(name);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }

    /** Only what has been parsed and written again goes out as elements, so no value can break out of its field. */
    private static void writeMarkup(String name, String text, XMLStreamWriter xml) throws XMLStreamException {
        Markup markup = parseMarkup(text);
        if (markup == null) {
            writeField(name, text, xml);
        } else {
            xml.writeStartElement(name);
            ((XMLStreamWriter2) xml).writeRaw(markup.text());
            xml.writeEndElement();
        }
    }

    private static @Nullable Markup parseMarkup(String text) {
        try {
            XMLStreamReader xml = INPUT.createXMLStreamReader(new StringReader("<field>" + text + "</field>"));
            xml.nextTag();
            Markup markup = Markup.read(xml);
            return markup.hasElements() && xml.next() == XMLStreamConstants.END_DOCUMENT && !xml.hasNext()
                    ? markup
                    : null;
        } catch (XMLStreamException e) {
            return null;
        }
    }

    private String document(String root, Content content) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = OUTPUT.createXMLStreamWriter(text);
            xml.writeStartElement(PREFIX, root, namespace);
            xml.writeNamespace(PREFIX, namespace);
            content.writeTo(xml);
            xml.writeEndElement();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        // A line break can only be in a value, where a reference means the same and keeps a log to one row a line.
        return text.toString().replace("\n", "&#xa;");
    }

    private static XMLInputFactory newInputFactory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
        factory.setProperty(WstxInputProperties.P_INPUT_PARSING_MODE, WstxInputProperties.PARSING_MODE_DOCUMENTS);
        return factory;
    }

    private interface Content {
        void writeTo(XMLStreamWriter xml) throws XMLStreamException;
    }
}
