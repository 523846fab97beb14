package dev.carousel.source;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An element of a file that {@link XmlSource} has read.
 *
 * @param namespace empty if it has none
 * @param attributes those without a namespace, in the order written
 * @param text the text directly inside it, joined
 */
public record XmlElement(
        String namespace,
        String name,
        Location location,
        Map<String, Attribute> attributes,
        List<XmlElement> children,
        SourceText text) {

    public XmlElement {
        attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
        children = List.copyOf(children);
    }

    /** @param location where its name stands */
    public record Attribute(Location location, SourceText value) {}

    public @Nullable SourceText attribute(String attributeName) {
        Attribute attribute = attributes.get(attributeName);
        return attribute == null ? null : attribute.value();
    }

    public List<XmlElement> children(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }
}
