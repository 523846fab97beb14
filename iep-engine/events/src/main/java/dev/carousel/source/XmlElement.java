package dev.carousel.source;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * An element of a file that {@link XmlSource} has read.
 *
 * @param namespace empty if it has none
 * @param attributes those without a namespace, in the order written
 * @param text the text directly inside it, joined
 * @param prefixes gives the namespace that a prefix stands for here; empty if none
 */
public record XmlElement(
        String namespace,
        String name,
        Location location,
        Map<String, Attribute> attributes,
        List<XmlElement> children,
        SourceText text,
        UnaryOperator<String> prefixes) {

    public XmlElement {
        attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
        children = List.copyOf(children);
    }

    public XmlElement(
            String namespace,
            String name,
            Location location,
            Map<String, Attribute> attributes,
            List<XmlElement> children,
            SourceText text) {
        this(namespace, name, location, attributes, children, text, prefix -> "");
    }

    /** @param location where its name stands */
    public record Attribute(Location location, SourceText value) {}

    public @Nullable SourceText attribute(String attributeName) {
        Attribute attribute = attributes.get(attributeName);
        return attribute == null ? null : attribute.value();
    }

    /** A name such as {@code tns:Port}, written in one of its attributes. */
    public QName resolve(String prefixed) {
        int colon = prefixed.indexOf(':');
        return new QName(prefixes.apply(prefixed.substring(0, Math.max(0, colon))), prefixed.substring(colon + 1));
    }

    public List<XmlElement> children(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }
}
