package dev.carousel.gateway.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.carousel.event.ColumnType;
import java.time.Instant;

/** A change at its place in the log. */
public record Entry(long seq, Instant at, Change change) {
    /** No other entry has it, even in a home that was restored from a backup. */
    public String id() {
        return at.toEpochMilli() + "-" + seq;
    }

    public boolean updates(String unit, String property) {
        return change instanceof Change.Update update
                && update.unit().equals(unit)
                && update.property().equals(property);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.objectOf(change);
        return json.put("at", ColumnType.TIMESTAMP.format(at)).put("seq", seq);
    }

    public static Entry of(JsonNode json) {
        return new Entry(
                json.path("seq").asLong(), Instant.parse(json.path("at").asText()), Json.convert(json, Change.class));
    }
}
