package dev.carousel.legacy;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The other ways in which IEP's databases let one write a date: Derby's American, European and IBM forms, and Oracle's. */
final class TimeLiterals {
    private static final List<DateTimeFormatter> FORMS = List.of(
            strict(form("M/d/uuuu")),
            strict(form("d.M.uuuu")),
            strict(form("d-MMM-uuuu")),
            strict(form("uuuu-MM-dd-HH.mm.ss").appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)));
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

    private TimeLiterals() {}

    /** The standard spelling of a literal in one of those forms. Both have their quotes. */
    static Optional<String> standard(String literal) {
        for (DateTimeFormatter form : FORMS) {
            try {
                TemporalAccessor time = form.parseBest(literal, LocalDateTime::from, LocalDate::from);
                return Optional.of("'" + (time instanceof LocalDate ? time : TIMESTAMP.format(time)) + "'");
            } catch (DateTimeParseException otherForm) {
                // The checker reports a literal that has none of them.
            }
        }
        return Optional.empty();
    }

    private static DateTimeFormatterBuilder form(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendLiteral('\'')
                .appendPattern(pattern);
    }

    private static DateTimeFormatter strict(DateTimeFormatterBuilder form) {
        return form.appendLiteral('\'').toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    }
}
