package dev.carousel.event;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.carousel.text.JsonFailure;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Events and output rows as JSON. */
public final class JsonEvents {
    private static final int MAX_DEPTH = 64;
    private static final JsonFactory JSON = new JsonFactory();

    private JsonEvents() {}

    /**
     * Reads a whole message: one object of column values, or an array of them. An output row stands for its data.
     *
     * @throws BadEventException if any part of it does not fit
     */
    public static List<Event> read(Schema schema, byte[] message) {
        try (JsonParser parser = JSON.createParser(message)) {
            List<Event> events = parser.nextToken() == JsonToken.START_ARRAY
                    ? readArray(schema, parser)
                    : List.of(readObject(schema, parser));
            if (parser.nextToken() != null) {
                throw new BadEventException("more follows the first JSON value; put several events in one array");
            }
            return events;
        } catch (JsonProcessingException e) {
            JsonLocation place = e.getLocation();
            String where = place == null ? "" : " at line " + place.getLineNr() + ", column " + place.getColumnNr();
            throw new BadEventException("not valid JSON" + where + ": " + JsonFailure.reason(e));
        } catch (IOException e) {
            throw new BadEventException("not valid JSON: " + e.getMessage());
        }
    }

    /** Reads the object at whose start the parser stands, and leaves it at that object's end. */
    public static Event readObject(Schema schema, JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new BadEventException("expected a JSON object with the fields " + String.join(", ", schema.names()));
        }
        return JsonRow.FIRST_FIELD.equals(parser.nextFieldName())
                ? JsonRow.readRowOrEvent(schema, parser)
                : readFields(schema, schema.newEvent(), parser);
    }

    /** Adds the fields from the name at which the parser stands to the object's end. */
    static Event readFields(Schema schema, EventBuilder event, JsonParser parser) throws IOException {
        for (String field = parser.hasToken(JsonToken.FIELD_NAME) ? parser.currentName() : null;
                field != null;
                field = parser.nextFieldName()) {
            parser.nextToken();
            readValue(schema, event, field, parser);
        }
        return event.build();
    }

    /** Adds the value at which the parser stands. */
    static void readValue(Schema schema, EventBuilder event, String field, JsonParser parser) throws IOException {
        JsonToken value = parser.currentToken();
        int position = schema.indexOf(field);
        if (position < 0) {
            skip(field, parser);
        } else if (value.isStructStart()) {
            throw notSingle(field);
        } else {
            event.set(position, value == JsonToken.VALUE_NULL ? null : parser.getText());
        }
    }

    static BadEventException notSingle(String field) {
        return new BadEventException("field " + field + ": expected a single value, not an object or an array");
    }

    /** An output row as one line, without a line break. */
    public static String write(OutputRow row) {
        return toText(json -> {
            json.writeStartObject();
            json.writeStringField("at", ColumnType.TIMESTAMP.format(row.at()));
            json.writeStringField("output", row.output());
            json.writeStringField("id", row.id());
            OutputRow.Change change = row.change();
            if (change != null) {
                json.writeStringField("op", change.op());
                json.writeNumberField("seq", change.seq());
            }
            json.writeFieldName("data");
            writeObject(row.data(), json);
            json.writeEndObject();
        });
    }

    /** An event as one object of column values. */
    public static String write(Event event) {
        return toText(json -> writeObject(event, json));
    }

    private static void skip(String field, JsonParser parser) throws IOException {
        for (int depth = parser.currentToken().isStructStart() ? 1 : 0; depth > 0; ) {
            JsonToken next = parser.nextToken();
            depth += next.isStructStart() ? 1 : next.isStructEnd() ? -1 : 0;
            if (depth >= MAX_DEPTH) {
                throw new BadEventException(
                        "field " + field + " is nested beyond the limit of " + MAX_DEPTH + " levels");
            }
        }
    }

    private static List<Event> readArray(Schema schema, JsonParser parser) throws IOException {
        List<Event> events = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            try {
                events.add(readObject(schema, parser));
            } catch (BadEventException e) {
                throw e.in("event " + (events.size() + 1));
            }
        }
        return events;
    }

    private static void writeObject(Event event, JsonGenerator json) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < event.schema().size(); i++) {
            Column column = event.schema().column(i);
            Object value = event.get(i);
            json.writeFieldName(column.name());
            if (value == null) {
                json.writeNull();
            } else if (value instanceof Boolean truth) {
                json.writeBoolean(truth);
            } else if (value instanceof Number) {
                json.writeNumber(column.type().format(value));
            } else {
                json.writeString(column.type().format(value));
            }
        }
        json.writeEndObject();
    }

    private static String toText(Content content) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            content.writeTo(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private interface Content {
        void writeTo(JsonGenerator json) throws IOException;
    }
}
