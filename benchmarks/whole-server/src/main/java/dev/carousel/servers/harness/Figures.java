package dev.carousel.servers.harness;

import java.util.Arrays;
import java.util.Locale;

/** Sums up the figures of several rounds. */
public final class Figures {
    private Figures() {}

    public static double median(double[] figures) {
        return percentile(figures, 50);
    }

    public static double percentile(double[] figures, int percent) {
        return Arrays.stream(figures).sorted().toArray()[(int) ((long) figures.length * percent / 100)];
    }

    /** The median, and the range. */
    public static String spread(double[] figures, String format) {
        var range = Arrays.stream(figures).summaryStatistics();
        return String.format(
                Locale.ROOT,
                format + " (" + format + " to " + format + ")",
                median(figures),
                range.getMin(),
                range.getMax());
    }
}
