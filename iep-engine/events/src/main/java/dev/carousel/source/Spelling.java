package dev.carousel.source;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what was meant by a name that does not exist. */
public final class Spelling {
    private static final int MAX_LISTED = 12;

    private Spelling() {}

    /** The end of a message: the likely name, else all of them if they are few, else nothing. */
    public static String hint(String wrong, Collection<String> known) {
        return closest(wrong, known)
                .map(name -> "; did you mean " + name + "?")
                .orElse(
                        known.isEmpty() || known.size() > MAX_LISTED
                                ? ""
                                : "; choose from " + String.join(", ", known));
    }

    public static Optional<String> closest(String wrong, Collection<String> known) {
        int allowed = Math.min(wrong.length() - 1, Math.max(2, wrong.length() / 3));
        String best = null;
        for (String name : known) {
            int distance = allowed < 0
                    ? -1
                    : new LevenshteinDistance(allowed)
                            .apply(wrong.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
            if (distance >= 0) {
                best = name;
                allowed = distance - 1;
            }
        }
        return Optional.ofNullable(best);
    }
}
