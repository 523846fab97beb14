package dev.carousel.gateway.model;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.carousel.event.BadEventException;
import dev.carousel.source.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sensor, or an actuator, whose value can also be set.
 *
 * @param measure such as °C
 */
public record Property(
        String name,
        boolean actuator,
        Type type,
        @Nullable String measure,
        @Nullable Double min,
        @Nullable Double max) {
    public static final int MAX_TEXT_LENGTH = 256;
    private static final double LARGEST_EXACT_WHOLE = 0x1p53;

    public enum Type {
        NUMBER,
        BOOLEAN,
        TEXT;

        /** @throws BadEventException if there is none of that name */
        public static Type named(String name) {
            List<String> names = Stream.of(values()).map(Type::toString).toList();
            if (!names.contains(name)) {
                throw new BadEventException("there is no type '" + name + "'" + Spelling.hint(name, names));
            }
            return values()[names.indexOf(name)];
        }

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A value in its one spelling.
     *
     * @throws BadEventException if it is of another type
     */
    public JsonNode read(JsonNode given) {
        if (type == Type.NUMBER && given.isNumber() && Double.isFinite(given.doubleValue())) {
            double number = given.doubleValue();
            boolean whole = number == Math.rint(number) && Math.abs(number) < LARGEST_EXACT_WHOLE;
            return whole ? LongNode.valueOf((long) number) : DoubleNode.valueOf(number);
        }
        // C has no other way to print a truth.
        if (type == Type.BOOLEAN
                && (given.isBoolean() || (given.isNumber() && given.asText().matches("[01]")))) {
            return BooleanNode.valueOf(given.asBoolean());
        }
        if (type == Type.TEXT && given.isTextual() && given.asText().length() <= MAX_TEXT_LENGTH) {
            return given;
        }
        throw new BadEventException(name + " takes "
                + switch (type) {
                    case NUMBER -> "a number";
                    case BOOLEAN -> "true or false";
                    case TEXT -> "text of up to " + MAX_TEXT_LENGTH + " characters";
                });
    }

    /** As {@link #read}, for a command, which must also keep within the range. A reading need not. */
    public JsonNode readSetting(JsonNode given) {
        if (!actuator) {
            throw new BadEventException(name + " is a sensor, and cannot be set");
        }
        JsonNode value = read(given);
        if (value.isNumber() && min != null && value.doubleValue() < min) {
            throw new BadEventException(name + " cannot be under " + read(DoubleNode.valueOf(min)));
        }
        if (value.isNumber() && max != null && value.doubleValue() > max) {
            throw new BadEventException(name + " cannot be over " + read(DoubleNode.valueOf(max)));
        }
        return value;
    }
}
