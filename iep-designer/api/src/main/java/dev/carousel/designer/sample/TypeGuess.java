package dev.carousel.designer.sample;

import dev.carousel.designer.sample.Sample.Spelling;
import dev.carousel.event.BadEventException;
import dev.carousel.event.ColumnType;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The narrowest type that holds every value of one field, and changes none of them. */
final class TypeGuess {
    private static final List<ColumnType> NARROWEST_FIRST = List.of(
            ColumnType.BOOLEAN,
            ColumnType.INTEGER,
            ColumnType.BIGINT,
            ColumnType.DOUBLE,
            ColumnType.DECIMAL,
            ColumnType.DATE,
            ColumnType.TIME,
            ColumnType.TIMESTAMP,
            ColumnType.VARCHAR);

    /** A leading zero or a plus sign belongs to a tag or a phone number, and a number would lose it. */
    private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9]\\d*)");

    /** An exponent needs a point before it, since 12E4 is more likely a code. */
    private static final Pattern FRACTION = Pattern.compile("-?(0|[1-9]\\d*)?\\.\\d+([eE][+-]?\\d+)?");

    private static final Pattern ZONED = Pattern.compile(".*:\\d\\d(\\.\\d+)? ?([zZ]|[+-][\\d:]+)");
    private static final Pattern THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");
    private static final int DIGITS_OF_A_DOUBLE = 17;
    private static final int EXACT_DIGITS_OF_A_DOUBLE = 15;

    private final List<ColumnType> possible = new ArrayList<>(NARROWEST_FIRST);
    private boolean hasValues;
    private boolean lacksZone;
    private @Nullable String perhapsThousands;
    private @Nullable TextFallback fallback;

    void add(String text, Spelling spelling, long line) {
        String value = text.strip();
        if (value.isEmpty()) {
            return;
        }
        boolean decimalCommas = spelling == Spelling.BARE_WITH_COMMAS;
        String read = decimalCommas ? value.replace(',', '.') : value;
        possible.removeIf(type -> !fits(type, type.isNumeric() ? read : value, spelling));
        if (fallback != null) {
            fallback.addLater(value);
        } else if (possible.size() == 1) {
            fallback = new TextFallback(value, spelling, line, hasValues);
        }
        hasValues = true;
        lacksZone |=
                possible.contains(ColumnType.TIMESTAMP) && !ZONED.matcher(value).matches();
        if (decimalCommas
                && perhapsThousands == null
                && THOUSANDS.matcher(value).matches()) {
            perhapsThousands = value;
        }
    }

    ColumnType type() {
        return hasValues ? possible.get(0) : ColumnType.VARCHAR;
    }

    /** What the user should know of this guess, in words that follow the field's name. */
    Optional<String> doubt() {
        if (!hasValues) {
            return Optional.of("has no value in the sample, so varchar is a guess");
        }
        if (type() == ColumnType.TIMESTAMP && lacksZone) {
            return Optional.of("has times with no zone, which are UTC unless the input names one");
        }
        if (fallback != null) {
            return fallback.reason();
        }
        return Optional.ofNullable(perhapsThousands)
                .map(value -> "has " + value + ", which is read as a fraction; remove the point if it marks thousands");
    }

    private static boolean fits(ColumnType type, String value, Spelling spelling) {
        return type == ColumnType.VARCHAR
                || (looksLike(type, value, spelling) && parses(type, value) && isExact(type, value));
    }

    /** An input reads more spellings than these, such as 1 for true, but they do not suggest the type. */
    private static boolean looksLike(ColumnType type, String value, Spelling spelling) {
        boolean quoted = spelling == Spelling.QUOTED;
        return switch (type) {
            case BOOLEAN -> !quoted && (value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false"));
            case INTEGER, BIGINT -> !quoted && WHOLE.matcher(value).matches();
            case DOUBLE, DECIMAL ->
                spelling == Spelling.LITERAL
                        || (!quoted && (FRACTION.matcher(value).matches() || looksLikeCount(value)));
            case DATE, TIME, TIMESTAMP, VARCHAR -> true;
        };
    }

    /** Digits that are too many for a bigint are a code. */
    private static boolean looksLikeCount(String value) {
        return WHOLE.matcher(value).matches() && parses(ColumnType.BIGINT, value);
    }

    /** A program prints a double with up to 17 digits, but a whole number of that length would be rounded. */
    private static boolean isExact(ColumnType type, String value) {
        return type != ColumnType.DOUBLE
                || new BigDecimal(value).precision()
                        <= (WHOLE.matcher(value).matches() ? EXACT_DIGITS_OF_A_DOUBLE : DIGITS_OF_A_DOUBLE);
    }

    private static boolean parses(ColumnType type, String value) {
        try {
            return type.parse(value, ZoneOffset.UTC) != null;
        } catch (BadEventException e) {
            return false;
        }
    }
}
