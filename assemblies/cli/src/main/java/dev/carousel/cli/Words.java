package dev.carousel.cli;

import java.util.Locale;

/** Wording that commands share. */
final class Words {
    private Words() {}

    /** Such as "1 row" or "12,000 rows". */
    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
