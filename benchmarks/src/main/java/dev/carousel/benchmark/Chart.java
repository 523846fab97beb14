package dev.carousel.benchmark;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Bars of Carousel's speed as a ratio to Esper's, in SVG. */
final class Chart {
    private static final int LABELS = 190;
    private static final int BARS = 420;
    private static final int ROW = 26;
    private static final int TOP = 34;

    private final Map<String, Double> ratios = new LinkedHashMap<>();

    void add(String label, double ratio) {
        ratios.put(label, ratio);
    }

    String svg() {
        double scale =
                BARS / Math.max(1, ratios.values().stream().max(Double::compare).orElse(1.0));
        int bottom = TOP + ROW * ratios.size();
        StringBuilder svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="#fff"/>
                <text x="%d" y="20" font-weight="bold">Events a second, as a ratio to the fastest Esper</text>
                """.formatted(LABELS + BARS + 60, bottom + 26, LABELS));
        int y = TOP;
        for (Map.Entry<String, Double> bar : ratios.entrySet()) {
            long width = Math.round(bar.getValue() * scale);
            svg.append(String.format(
                    Locale.ROOT,
                    """
                    <text x="%d" y="%d" text-anchor="end">%s</text>
                    <rect x="%d" y="%d" width="%d" height="18" fill="#2563eb"/>
                    <text x="%d" y="%d">%.1f</text>
                    """,
                    LABELS - 8,
                    y + 14,
                    bar.getKey(),
                    LABELS,
                    y,
                    width,
                    LABELS + width + 6,
                    y + 14,
                    bar.getValue()));
            y += ROW;
        }
        long esper = LABELS + Math.round(scale);
        return svg + """
                <path d="M%d %dV%d" stroke="#18202e" stroke-dasharray="4 3"/>
                <text x="%d" y="%d" text-anchor="middle">Esper</text>
                </svg>
                """.formatted(esper, TOP - 4, bottom, esper, bottom + 16);
    }
}
