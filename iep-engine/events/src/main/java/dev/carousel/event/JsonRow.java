package dev.carousel.event;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/**
 * Tells an output row from a plain event that begins like one, in one pass. A row has just the fields that
 * {@link JsonEvents#write(OutputRow)} gives it, in that order.
 */
final class JsonRow {
    static final String FIRST_FIELD = "at";

    private static final List<String> HEADING = List.of(FIRST_FIELD, "output", "id", "op", "seq");
    private static final int STREAM_HEADING = 3;
    private static final String DATA = "data";

    private final Schema schema;
    private final JsonParser parser;
    private final String[] heading = new String[HEADING.size()];
    private int headingSize;

    private JsonRow(Schema schema, JsonParser parser) {
        this.schema = schema;
        this.parser = parser;
    }

    /** Reads from the name of the object's first field, at which the parser stands, to its end. */
    static Event readRowOrEvent(Schema schema, JsonParser parser) throws IOException {
        return new JsonRow(schema, parser).read();
    }

    private Event read() throws IOException {
        for (String field = FIRST_FIELD; field != null; field = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            if (value == JsonToken.START_OBJECT && field.equals(DATA) && hasWholeHeading()) {
                return readFromData();
            }
            if (!continuesHeading(field, value)) {
                EventBuilder event = headingAsColumns();
                JsonEvents.readValue(schema, event, field, parser);
                parser.nextToken();
                return JsonEvents.readFields(schema, event, parser);
            }
            heading[headingSize++] = parser.getText();
        }
        return headingAsColumns().build();
    }

    private Event readFromData() throws IOException {
        Supplier<Event> data = readData();
        if (parser.nextToken() != JsonToken.END_OBJECT) {
            EventBuilder event = headingAsColumns();
            if (schema.indexOf(DATA) >= 0) {
                throw JsonEvents.notSingle(DATA);
            }
            return JsonEvents.readFields(schema, event, parser);
        }
        if (headingSize > STREAM_HEADING) {
            throw BadEventException.rowOfRelation(heading[1]);
        }
        return data.get();
    }

    /** A misfit is put off, since only what follows tells whether this is a row's data. */
    private Supplier<Event> readData() throws IOException {
        JsonStreamContext row = parser.getParsingContext().getParent();
        try {
            parser.nextToken();
            Event event = JsonEvents.readFields(schema, schema.newEvent(), parser);
            return () -> event;
        } catch (BadEventException misfit) {
            while (!parser.getParsingContext().equals(row)) {
                parser.nextToken();
            }
            return () -> {
                throw misfit;
            };
        }
    }

    private boolean hasWholeHeading() {
        return headingSize == STREAM_HEADING || headingSize == HEADING.size();
    }

    private boolean continuesHeading(String field, JsonToken value) {
        return headingSize < HEADING.size()
                && field.equals(HEADING.get(headingSize))
                && (value == JsonToken.VALUE_STRING || value == JsonToken.VALUE_NUMBER_INT);
    }

    private EventBuilder headingAsColumns() {
        EventBuilder event = schema.newEvent();
        for (int i = 0; i < headingSize; i++) {
            event.set(HEADING.get(i), heading[i]);
        }
        return event;
    }
}
