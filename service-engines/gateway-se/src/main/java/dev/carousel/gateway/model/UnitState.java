package dev.carousel.gateway.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A unit as the entries that still hold for it.
 *
 * @param latest the last update of each property that has had one
 */
public record UnitState(Entry announcement, @Nullable Entry presence, Map<String, Entry> latest) {
    public String name() {
        return description().unit();
    }

    public Change.Announced description() {
        return (Change.Announced) announcement.change();
    }

    public boolean online() {
        return presence != null && ((Change.Presence) presence.change()).online();
    }

    public Optional<JsonNode> value(String property) {
        return Optional.ofNullable(latest.get(property)).map(entry -> ((Change.Update) entry.change()).value());
    }

    public boolean has(String property, JsonNode value) {
        return value(property)
                .filter(now -> now.asText().equals(value.asText()))
                .isPresent();
    }

    /** The announcement comes first. */
    public Stream<Entry> entries() {
        return Stream.concat(Stream.of(announcement, presence).filter(Objects::nonNull), latest.values().stream());
    }

    UnitState after(Entry entry) {
        Map<String, Entry> values = new HashMap<>(latest);
        if (entry.change() instanceof Change.Announced anew) {
            values.keySet().removeIf(property -> !typeIn(anew, property).equals(typeIn(description(), property)));
            return new UnitState(entry, presence, Map.copyOf(values));
        }
        if (entry.change() instanceof Change.Update update
                && description().find(update.property()).isPresent()) {
            values.put(update.property(), entry);
            return new UnitState(announcement, presence, Map.copyOf(values));
        }
        return entry.change() instanceof Change.Presence ? new UnitState(announcement, entry, latest) : this;
    }

    private static Optional<Property.Type> typeIn(Change.Announced description, String property) {
        return description.find(property).map(Property::type);
    }
}
