package dev.carousel.source;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** Reads an XML file into elements that know their places. It follows no DTD and no external entity. */
public final class XmlSource {
    private static final int MAX_BYTES = 8 << 20;
    private static final int MAX_DEPTH = 64;
    private static final XMLInputFactory FACTORY = newFactory();

    private final XMLStreamReader reader;
    private final RawXml raw;

    private XmlSource(XMLStreamReader reader, RawXml raw) {
        this.reader = reader;
        this.raw = raw;
    }

    /** @throws InvalidSourceException if the file cannot be read or is not well-formed */
    public static XmlElement read(Path file) {
        Location place = Location.of(file.toString());
        if (Files.isDirectory(file)) {
            throw new InvalidSourceException(
                    place, "it is a folder; name an XML file, such as " + file.resolve("graph.xml"));
        }
        try (var content = Files.newInputStream(file)) {
            return parse(file.toString(), content.readNBytes(MAX_BYTES + 1));
        } catch (NoSuchFileException e) {
            throw new InvalidSourceException(place, "there is no such file");
        } catch (IOException e) {
            throw new InvalidSourceException(place, "cannot be read: " + e.getMessage());
        }
    }

    /**
     * @param file the name to show in messages
     * @throws InvalidSourceException if the content is not well-formed
     */
    public static XmlElement parse(String file, byte[] content) {
        if (content.length > MAX_BYTES) {
            throw new InvalidSourceException(Location.of(file), "is over the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
        if (content.length == 0) {
            throw new InvalidSourceException(Location.of(file), "the file is empty");
        }
        try {
            XMLStreamReader reader = FACTORY.createXMLStreamReader(new ByteArrayInputStream(content));
            RawXml raw = new RawXml(file, new String(content, Charset.forName(reader.getEncoding())));
            return new XmlSource(reader, raw).document();
        } catch (XMLStreamException e) {
            var place = e.getLocation();
            throw new InvalidSourceException(
                    place == null
                            ? Location.of(file)
                            : new Location(file, place.getLineNumber(), place.getColumnNumber()),
                    "not well-formed XML: " + explain(e));
        }
    }

    private XmlElement document() throws XMLStreamException {
        while (reader.next() != XMLStreamConstants.START_ELEMENT) {
            if (reader.getEventType() == XMLStreamConstants.DTD) {
                throw new InvalidSourceException(raw.locationOf(offset()), "a DOCTYPE is not allowed; remove it");
            }
        }
        XmlElement root = element(prefix -> "");
        while (reader.hasNext()) {
            reader.next();
        }
        return root;
    }

    private XmlElement element(UnaryOperator<String> outerPrefixes) throws XMLStreamException {
        int start = offset();
        UnaryOperator<String> prefixes = prefixes(outerPrefixes);
        String namespace = Objects.requireNonNullElse(reader.getNamespaceURI(), "");
        String name = reader.getLocalName();
        Map<String, XmlElement.Attribute> attributes = new LinkedHashMap<>();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            if (reader.getAttributeName(i).getNamespaceURI().isEmpty()) {
                String attribute = reader.getAttributeLocalName(i);
                attributes.put(attribute, raw.attribute(start, attribute, reader.getAttributeValue(i)));
            }
        }
        List<XmlElement> children = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        IntStream.Builder offsets = IntStream.builder();
        for (int event = reader.next(); event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                children.add(element(prefixes));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(reader.getText());
                raw.align(offset(), reader.getText(), event == XMLStreamConstants.CDATA, offsets);
            }
        }
        offsets.add(text.isEmpty() ? start : offset());
        return new XmlElement(
                namespace,
                name,
                raw.locationOf(start),
                attributes,
                children,
                raw.text(text.toString(), offsets),
                prefixes);
    }

    private UnaryOperator<String> prefixes(UnaryOperator<String> outer) {
        Map<String, String> own = new HashMap<>();
        for (int i = 0; i < reader.getNamespaceCount(); i++) {
            own.put(Objects.requireNonNullElse(reader.getNamespacePrefix(i), ""), reader.getNamespaceURI(i));
        }
        return own.isEmpty() ? outer : prefix -> own.getOrDefault(prefix, outer.apply(prefix));
    }

    private int offset() {
        return raw.offsetOf(
                reader.getLocation().getLineNumber(), reader.getLocation().getColumnNumber());
    }

    private static String explain(XMLStreamException e) {
        String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        if (cause.contains("Invalid UTF-8")) {
            return "it is not in UTF-8. Save it so, or name its encoding, as in"
                    + " <?xml version=\"1.0\" encoding=\"windows-1252\"?>.";
        }
        if (cause.contains("processing instruction target (\"xml\")")) {
            return "nothing may come before <?xml ...?>, not even a blank line or a comment.";
        }
        boolean strayBracket = cause.contains("in content after '<'") || cause.contains("missing name?");
        return strayBracket ? cause + " Write < as &lt; and & as &amp;, or wrap the text in <![CDATA[ ]]>." : cause;
    }

    private static XMLInputFactory newFactory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
        factory.setProperty(WstxInputProperties.P_MIN_TEXT_SEGMENT, Integer.MAX_VALUE);
        return factory;
    }
}
