package dev.carousel.esper;

import dev.carousel.engine.trace.Fact.Outcome;
import dev.carousel.engine.trace.Note;
import java.time.Instant;

/** What a traced pattern says of its matches. Each match is a topic. */
final class MatchNotes {
    private static final int MISSES_RECALLED = 3;

    private MatchNotes() {}

    /** The match has just taken an event for this step. */
    static Note took(Match match, Sequence.Step step) {
        Sequence.Step next = match.awaited();
        Note note;
        if (next != null) {
            note = Note.that(
                    "matched it as step {}, and waited until {} for step {}",
                    step.name(),
                    deadline(match),
                    next.name());
        } else if (!match.absences().isEmpty()) {
            note = Note.that(
                    "matched it as step {}, and waited until {} for what must not come", step.name(), deadline(match));
        } else {
            note = Note.that("matched it as step {}, the last", step.name());
        }
        return withHistory(match, note)
                .until(match.deadline())
                .opening(match.events().size() == 1);
    }

    static Note ignored(Match match, Sequence.Step awaited) {
        Note note = Note.that("did not match it as step {}, and waited on until {}", awaited.name(), deadline(match));
        return withHistory(match, note).until(match.deadline());
    }

    static Note cancelled(Match match) {
        return withHistory(match, Note.that("ended the match, as this event must not come"));
    }

    /** @param wanted whether the pattern emits matches that end like this */
    static Note ended(Match match, boolean wanted) {
        Sequence.Step awaited = match.awaited();
        if (awaited == null) {
            String done = match.absences().isEmpty()
                    ? "matched every step"
                    : "matched every step, and nothing came that must not";
            return withHistory(match, Note.that(wanted ? done : done + ", but it reports only timeouts"));
        }
        Note note = Note.that(
                wanted
                        ? "reported that step {} had not come by {}"
                        : "gave the match up, as step {} had not come by {}",
                awaited.name(),
                deadline(match));
        return withHistory(match, note)
                .recalling(
                        Outcome.IGNORED, MISSES_RECALLED, match.events().get(0).at());
    }

    private static Note withHistory(Match match, Note note) {
        return note.about(match.number())
                .recalling(Outcome.HELD, Note.ALL, match.events().get(0).at());
    }

    private static Instant deadline(Match match) {
        return Instant.ofEpochMilli(match.deadline());
    }
}
