package dev.carousel.replay;

import dev.carousel.event.BadEventException;
import dev.carousel.event.ColumnType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the {@code at} of one line after another. Parsing a timestamp costs more than running a graph on its event, and
 * most lines fall in the same minute as the one before, so only their seconds are read.
 */
final class ArrivalTimes {
    private static final Pattern USUAL_FORM =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:)\\d\\d(?:\\.\\d+)?(Z|[+-]\\d\\d:?\\d\\d|)");

    /** The text before and after the seconds of the last time that was parsed in full. */
    private String minute = "";

    private String zone = "";
    private long minuteMillis;

    Instant parse(@Nullable String text) {
        int millis = text == null || minute.isEmpty() ? -1 : millisIntoMinute(text);
        return millis >= 0 ? Instant.ofEpochMilli(minuteMillis + millis) : parseInFull(text);
    }

    private Instant parseInFull(@Nullable String text) {
        Object time;
        try {
            time = text == null ? null : ColumnType.TIMESTAMP.parse(text, ZoneOffset.UTC);
        } catch (BadEventException e) {
            throw e.in("at");
        }
        if (text == null || !(time instanceof Instant instant)) {
            throw new BadEventException("at is missing: every line needs its time, such as 2026-01-31T14:30:00Z");
        }
        Matcher form = USUAL_FORM.matcher(text);
        if (form.matches()) {
            minute = form.group(1);
            zone = form.group(2);
            minuteMillis = instant.toEpochMilli() - Math.floorMod(instant.toEpochMilli(), 60_000);
        }
        return instant;
    }

    /** Reads "ss" and up to nine decimals, if that is all that differs from the known minute. Otherwise -1. */
    private int millisIntoMinute(String text) {
        int start = minute.length();
        int length = text.length() - zone.length() - start;
        if (length < 2 || length == 3 || length > 12 || !text.startsWith(minute) || !text.endsWith(zone)) {
            return -1;
        }
        int millis = 0;
        int weight = 10_000;
        for (int i = 0; i < length; i++) {
            char c = text.charAt(start + i);
            if (i == 2 ? c != '.' : (c < '0' || c > '9')) {
                return -1;
            }
            if (i != 2) {
                millis += (c - '0') * weight;
                weight /= 10;
            }
        }
        return millis < 60_000 ? millis : -1;
    }
}
