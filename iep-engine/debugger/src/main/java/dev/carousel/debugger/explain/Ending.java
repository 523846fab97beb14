package dev.carousel.debugger.explain;

import dev.carousel.engine.trace.Fact;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The last that was seen of a row which might have become the one sought.
 *
 * @param distance from the operator that was asked about
 * @param unmet if the operator made another row of it, the condition which that fails
 */
record Ending(Deed deed, int distance, @Nullable String unmet) {
    boolean isWait() {
        return deed.fact().outcome() == Fact.Outcome.HELD
                || deed.fact().outcome() == Fact.Outcome.IGNORED
                || isInterim(deed.fact());
    }

    /** Whether it is a row that stands only until its operator has the last word, as an open one before its deadline. */
    static boolean isInterim(Fact fact) {
        return fact.outcome() == Fact.Outcome.EMITTED
                && fact.note().topic() != null
                && fact.note().deadline() != null;
    }

    /** Whether only an interim row was stopped, which says little about the one to come. */
    boolean isOfInterim() {
        return deed.withTriggers().stream().skip(1).anyMatch(cause -> isInterim(cause.fact()));
    }

    /** When its wait is due to end, which may be up to the window that holds it. */
    Optional<Instant> deadline() {
        return deed.withTriggers().stream()
                .map(each -> each.fact().note().deadline())
                .filter(Objects::nonNull)
                .findFirst();
    }
}
