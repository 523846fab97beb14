package dev.carousel.event;

import org.jspecify.annotations.Nullable;

/**
 * Gathers the fields of one incoming event. A missing field is NULL, or an error if its column is required. An unknown
 * field is ignored, but an event with no known field is an error. Every error names the field.
 */
public final class EventBuilder {
    private final Schema schema;
    private final @Nullable Object[] values;
    private final boolean[] given;
    private boolean anyGiven;

    EventBuilder(Schema schema) {
        this.schema = schema;
        this.values = new Object[schema.size()];
        this.given = new boolean[schema.size()];
    }

    /** Sets a field from a value of its type, or from its text. */
    public EventBuilder set(String field, @Nullable Object value) {
        int position = schema.indexOf(field);
        return position < 0 ? this : set(position, value);
    }

    /** Sets the field at a position of the schema from a value of its type, or from its text. */
    public EventBuilder set(int position, @Nullable Object value) {
        Column column = schema.column(position);
        if (given[position]) {
            throw new BadEventException("field " + column.name() + " is given twice");
        }
        try {
            values[position] = value == null ? null : column.type().convert(value, schema.zone());
        } catch (BadEventException e) {
            throw e.in("field " + column.name());
        }
        given[position] = true;
        anyGiven = true;
        return this;
    }

    /** The finished event. The builder must not be used again. */
    public Event build() {
        if (!anyGiven) {
            throw new BadEventException("no known field; expected " + String.join(", ", schema.names()));
        }
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null && schema.column(i).required()) {
                throw new BadEventException("field " + schema.column(i).name() + " is required");
            }
        }
        return Event.wrap(schema, values);
    }
}
