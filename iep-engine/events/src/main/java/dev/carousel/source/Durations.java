package dev.carousel.source;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as users write them: 250ms, 10s, 15m, 2h, 7d. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?) ?(ms|s|m|h|d)");
    private static final int MAX_DAYS = 36_500;

    private enum Unit {
        D(86_400_000),
        H(3_600_000),
        M(60_000),
        S(1_000),
        MS(1);

        final long millis;

        Unit(long millis) {
            this.millis = millis;
        }
    }

    private Durations() {}

    /** @throws IllegalArgumentException with a message for the user */
    public static Duration parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a duration such as 250ms, 10s, 15m, 2h or 7d");
        }
        Unit unit = Unit.valueOf(form.group(2).toUpperCase(Locale.ROOT));
        BigDecimal millis = new BigDecimal(form.group(1)).multiply(BigDecimal.valueOf(unit.millis));
        if (millis.stripTrailingZeros().scale() > 0) {
            throw new IllegalArgumentException("'" + text + "' is not a whole number of milliseconds");
        }
        if (millis.compareTo(BigDecimal.valueOf(MAX_DAYS * Unit.D.millis)) > 0) {
            throw new IllegalArgumentException("'" + text + "' is over the limit of " + MAX_DAYS + "d");
        }
        return Duration.ofMillis(millis.longValueExact());
    }

    /** Writes a duration in the largest unit that keeps it whole. */
    public static String format(Duration duration) {
        long millis = duration.toMillis();
        for (Unit unit : Unit.values()) {
            if (millis != 0 && millis % unit.millis == 0) {
                return millis / unit.millis + unit.name().toLowerCase(Locale.ROOT);
            }
        }
        return "0s";
    }

    /** As {@link #format}, but cut to four digits, for a duration that was measured: {@code over 1102d}. */
    public static String roughly(Duration duration) {
        long millis = duration.toMillis();
        long step = Unit.D.millis;
        for (Unit unit : Unit.values()) {
            if (millis / unit.millis < 10_000) {
                step = unit.millis;
            }
        }
        return (millis % step == 0 ? "" : "over ") + format(Duration.ofMillis(millis - millis % step));
    }
}
