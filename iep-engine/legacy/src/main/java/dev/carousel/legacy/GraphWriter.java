package dev.carousel.legacy;

import dev.carousel.source.XmlElement;
import java.util.List;

/** Writes a graph's elements as a person would lay them out. */
final class GraphWriter {
    static final String CODE_INDENT = "    ";

    private final StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");

    private GraphWriter() {}

    static String write(XmlElement graph) {
        GraphWriter writer = new GraphWriter();
        writer.xml.append("<graph xmlns=\"").append(graph.namespace()).append('"');
        writer.attributes(graph).append(">\n");
        List<XmlElement> operators = graph.children();
        for (int i = 0; i < operators.size(); i++) {
            if (i > 0 && !(isOneLine(operators.get(i - 1)) && isOneLine(operators.get(i)))) {
                writer.xml.append('\n');
            }
            writer.element(operators.get(i), "  ");
        }
        return writer.xml.append("</graph>\n").toString();
    }

    private void element(XmlElement element, String indent) {
        xml.append(indent).append('<').append(element.name());
        attributes(element);
        if (isOneLine(element)) {
            xml.append("/>\n");
            return;
        }
        xml.append(">\n");
        element.children().forEach(child -> element(child, indent + "  "));
        if (!element.text().value().isEmpty()) {
            xml.append(CODE_INDENT).append(code(element.text().value())).append('\n');
        }
        xml.append(indent).append("</").append(element.name()).append(">\n");
    }

    private StringBuilder attributes(XmlElement element) {
        element.attributes().forEach((name, attribute) -> {
            // A parser turns a tab or a line break in an attribute into a space.
            String value = escaped(attribute.value().value())
                    .replace("\"", "&quot;")
                    .replace("\t", "&#9;")
                    .replace("\n", "&#10;");
            xml.append(' ').append(name).append("=\"").append(value).append('"');
        });
        return xml;
    }

    private static String code(String sql) {
        if (sql.contains("]]>") || sql.contains("\r")) {
            return escaped(sql);
        }
        boolean plain = !sql.contains("<") && !sql.contains("&");
        return plain ? sql : "<![CDATA[\n" + CODE_INDENT + sql + "\n" + CODE_INDENT + "]]>";
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\r", "&#13;");
    }

    private static boolean isOneLine(XmlElement element) {
        return element.children().isEmpty() && element.text().value().isEmpty();
    }
}
