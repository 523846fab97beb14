package dev.carousel.engine.trace;

import dev.carousel.engine.state.Values;
import dev.carousel.event.ColumnType;
import dev.carousel.event.Schema;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values and counts, as they stand in a sentence. */
public final class Phrases {
    private static final int LONGEST_VALUE = 80;

    private Phrases() {}

    /** The text of one of {@link Values}; with no type, it is one that no column holds. */
    public static @Nullable String text(@Nullable ColumnType type, @Nullable Object value) {
        if (value == null || type == null) {
            return value == null ? null : value.toString();
        }
        return type.format(Values.outward(type, value));
    }

    /** Such as {@code 'B7'}, {@code 2} or {@code empty}. */
    public static String value(@Nullable ColumnType type, @Nullable Object value) {
        String text = text(type, value);
        if (text == null) {
            return "empty";
        }
        if (text.codePointCount(0, text.length()) > LONGEST_VALUE) {
            text = text.substring(0, text.offsetByCodePoints(0, LONGEST_VALUE)) + "...";
        }
        return type == ColumnType.VARCHAR ? "'" + text + "'" : text;
    }

    /** Such as {@code bag 'B7', antenna 2}. */
    public static String columns(Schema schema, @Nullable Object[] values, IntPredicate shown) {
        return IntStream.range(0, schema.size())
                .filter(shown)
                .mapToObj(i ->
                        schema.column(i).name() + " " + value(schema.column(i).type(), values[i]))
                .collect(Collectors.joining(", "));
    }

    /** Such as {@code 1, 2 and 3}. */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** Such as {@code no row}, {@code 1 row} or {@code 12,000 rows}. */
    public static String count(long number, String noun) {
        return number == 0
                ? "no " + noun
                : String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
