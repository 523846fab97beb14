package dev.carousel.soap;

import static javax.xml.XMLConstants.W3C_XML_SCHEMA_NS_URI;
import static javax.xml.XMLConstants.XMLNS_ATTRIBUTE_NS_URI;

import dev.carousel.event.Column;
import dev.carousel.event.ColumnType;
import dev.carousel.event.XmlEvents;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.apache.cxf.helpers.DOMUtils;
import org.apache.cxf.staxutils.StaxUtils;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Describes a service in WSDL 1.1, under the names that IEP gave its parts, with a port for each SOAP version. */
final class Wsdl {
    private static final Map<String, String> NAMESPACES = Map.of(
            "wsdl", "http://schemas.xmlsoap.org/wsdl/",
            "soap", "http://schemas.xmlsoap.org/wsdl/soap/",
            "soap12", "http://schemas.xmlsoap.org/wsdl/soap12/",
            "xsd", W3C_XML_SCHEMA_NS_URI);

    private final List<Operation> operations;
    private final List<String> namespaces;
    private final Document document = DOMUtils.createDocument();
    private final Element definitions = element("wsdl:definitions");

    private Wsdl(List<Operation> operations) {
        this.operations = operations;
        this.namespaces = operations.stream()
                .map(operation -> operation.xml().namespace())
                .distinct()
                .toList();
    }

    /** @param url where clients reach the service */
    static byte[] of(List<Operation> operations, String url) {
        return new Wsdl(operations).write(url);
    }

    private byte[] write(String url) {
        document.appendChild(definitions);
        definitions.setAttribute("targetNamespace", namespaces.get(0));
        NAMESPACES.forEach(this::declare);
        namespaces.forEach(namespace -> declare(prefixOf(namespace), namespace));
        addTypes();
        addMessages();
        addPortType();
        addBinding("InputBinding", "soap");
        addBinding("InputBinding12", "soap12");
        Element service = add(definitions, "wsdl:service", "name", "InputService");
        Element port = add(service, "wsdl:port", "name", "InputPort", "binding", "tns:InputBinding");
        add(port, "soap:address", "location", url);
        Element port12 = add(service, "wsdl:port", "name", "InputPort12", "binding", "tns:InputBinding12");
        add(port12, "soap12:address", "location", url);

        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            StaxUtils.writeTo(document, text, 2);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text.toByteArray();
    }

    private void addTypes() {
        Element types = add(definitions, "wsdl:types");
        for (String namespace : namespaces) {
            Element schema = add(types, "xsd:schema", "targetNamespace", namespace);
            for (Operation operation : operations) {
                if (operation.xml().namespace().equals(namespace)) {
                    addElement(schema, operation);
                }
            }
        }
    }

    private void addElement(Element schema, Operation operation) {
        XmlEvents xml = operation.xml();
        Element event = add(schema, "xsd:element", "name", operation.element().getLocalPart());
        if (operation.batch()) {
            event = add(sequenceIn(event), "xsd:element", "name", xml.eventElement());
            set(event, "minOccurs", "0", "maxOccurs", "unbounded");
        }
        Element fields = sequenceIn(event);
        for (int i = 0; i < xml.schema().size(); i++) {
            Column column = xml.schema().column(i);
            Element field = add(
                    fields,
                    "xsd:element",
                    "name",
                    xml.fieldElements().get(i),
                    "type",
                    column.xml() ? "xsd:anyType" : typeOf(column.type()));
            if (!column.required()) {
                set(field, "minOccurs", "0", "nillable", "true");
            }
        }
    }

    private void addMessages() {
        for (Operation operation : operations) {
            Element message = add(definitions, "wsdl:message", "name", operation.name() + "_Msg");
            String element = prefixOf(operation.xml().namespace()) + ":"
                    + operation.element().getLocalPart();
            add(message, "wsdl:part", "name", "input", "element", element);
        }
    }

    private void addPortType() {
        Element portType = add(definitions, "wsdl:portType", "name", "InputPt");
        for (Operation operation : operations) {
            Element declared = add(portType, "wsdl:operation", "name", operation.name());
            add(declared, "wsdl:input", "message", "tns:" + operation.name() + "_Msg");
        }
    }

    private void addBinding(String name, String soap) {
        Element binding = add(definitions, "wsdl:binding", "name", name, "type", "tns:InputPt");
        add(binding, soap + ":binding", "style", "document", "transport", "http://schemas.xmlsoap.org/soap/http");
        for (Operation operation : operations) {
            Element bound = add(binding, "wsdl:operation", "name", operation.name());
            add(bound, soap + ":operation", "soapAction", operation.name());
            add(add(bound, "wsdl:input"), soap + ":body", "use", "literal");
        }
    }

    private static String typeOf(ColumnType type) {
        return switch (type) {
            case VARCHAR -> "xsd:string";
            case INTEGER -> "xsd:int";
            case BIGINT -> "xsd:long";
            case DOUBLE -> "xsd:double";
            case DECIMAL -> "xsd:decimal";
            case BOOLEAN -> "xsd:boolean";
            case DATE -> "xsd:date";
            case TIME -> "xsd:time";
            case TIMESTAMP -> "xsd:dateTime";
        };
    }

    private String prefixOf(String namespace) {
        int position = namespaces.indexOf(namespace);
        return position == 0 ? "tns" : "tns" + (position + 1);
    }

    private void declare(String prefix, String namespace) {
        definitions.setAttributeNS(XMLNS_ATTRIBUTE_NS_URI, "xmlns:" + prefix, namespace);
    }

    private Element sequenceIn(Element element) {
        return add(add(element, "xsd:complexType"), "xsd:sequence");
    }

    private Element add(Element parent, String name, String... attributes) {
        Element child = element(name);
        set(child, attributes);
        parent.appendChild(child);
        return child;
    }

    private Element element(String name) {
        String prefix = name.substring(0, name.indexOf(':'));
        return document.createElementNS(Objects.requireNonNull(NAMESPACES.get(prefix)), name);
    }

    private static void set(Element element, String... namesAndValues) {
        for (int i = 0; i < namesAndValues.length; i += 2) {
            element.setAttribute(namesAndValues[i], namesAndValues[i + 1]);
        }
    }
}
