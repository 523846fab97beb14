package dev.carousel.debugger.explain;

import dev.carousel.debugger.explain.Explanation.Link;
import dev.carousel.engine.state.Values;
import dev.carousel.engine.trace.Evidence;
import dev.carousel.engine.trace.Fact;
import dev.carousel.event.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a story as an explanation. */
final class Narrator {
    private static final int CAUSES_IN_HEADLINE = 4;

    private Narrator() {}

    /** For a story that ends with a row. */
    static Explanation ofRow(Story story) {
        Fact last = story.last().fact();
        Wording wording = new Wording(last);
        String verb =
                last.outcome() == Fact.Outcome.REMOVED ? " took back " : wording.isArrival() ? " received " : " gave ";
        String result = last.operator().name() + verb + Wording.row(Objects.requireNonNull(last.data())) + " at "
                + wording.time(Instant.ofEpochMilli(last.at()));
        List<String> causes = causes(story.last());
        return new Explanation(
                true,
                result + (causes.isEmpty() ? "" : ". Why: " + String.join("; ", causes)) + ".",
                links(story, false));
    }

    /** @param end where the search ended */
    static Explanation ofEnding(String asked, Story story, Ending ending, Instant end) {
        Fact last = story.last().fact();
        Wording wording = new Wording(last);
        Event data = last.data();
        String when = "t " + wording.time(Instant.ofEpochMilli(last.at())) + ", ";
        String opening = data == null || ending.unmet() != null
                ? "A" + when
                : "The nearest was " + Wording.row(data) + ": a" + when;
        Optional<Instant> awaited = ending.deadline().filter(deadline -> ending.isWait() && deadline.isAfter(end));
        String outlook = awaited.map(deadline -> " It is still waiting, until " + wording.time(deadline) + ".")
                .orElse(ending.isWait() ? " Nothing that fits has come of it." : "");
        String headline = asked + (awaited.isPresent() ? " has given no such row yet. " : " gave no such row. ")
                + opening + cause(story, ending) + "." + outlook;
        return new Explanation(false, headline, links(story, true));
    }

    /** What ended a story, without the time or the row. Stories with the same cause need not all be told. */
    static String cause(Story story, Ending ending) {
        Fact last = story.last().fact();
        return last.operator().name()
                + (ending.unmet() == null
                        ? " " + new Wording(last).deedWithReasons()
                        : " gave " + Wording.row(Objects.requireNonNull(last.data())) + " instead, which does not meet "
                                + ending.unmet());
    }

    /** What decided it in its own step: the conditions, and each deed that did more than pass a row along. */
    private static List<String> causes(Deed result) {
        List<String> causes = new ArrayList<>();
        for (Deed deed : result.withTriggers()) {
            Fact fact = deed.fact();
            Wording wording = new Wording(fact);
            causes.addAll(0, wording.reasons());
            boolean drawsOnThePast =
                    !fact.note().recalls().isEmpty() || !fact.note().citations().isEmpty();
            boolean begins =
                    fact.trigger() == null && !(wording.isArrival() && (deed.equals(result) || !causes.isEmpty()));
            if (fact.change() != null && (drawsOnThePast || begins)) {
                causes.add(0, deed.operator() + " " + wording.deed());
            }
        }
        return causes.subList(Math.max(0, causes.size() - CAUSES_IN_HEADLINE), causes.size());
    }

    private static List<Link> links(Story story, boolean stops) {
        List<Deed> deeds = story.deeds();
        List<Link> links = new ArrayList<>();
        Event told = null;
        for (Deed deed : deeds) {
            Fact fact = deed.fact();
            Wording wording = new Wording(fact);
            links.add(new Link(
                    deed.operator(),
                    Instant.ofEpochMilli(fact.at()),
                    deed.position(),
                    text(wording, told),
                    stops && links.size() == deeds.size() - 1,
                    fact.data(),
                    fact.evidence().checks().stream()
                            .map(check -> new Explanation.Condition(check.text(), check.holds(), check.parts()))
                            .toList(),
                    wording.lookups().stream().map(Narrator::lookup).toList()));
            told = fact.data();
        }
        return links;
    }

    /** @param told the row that the reader has in mind, which need not be named again */
    private static String text(Wording wording, @Nullable Event told) {
        Fact fact = wording.fact();
        String deed = wording.deedWithReasons();
        List<String> sentences = new ArrayList<>(List.of(Character.toUpperCase(deed.charAt(0)) + deed.substring(1)));
        wording.lookups().stream()
                .filter(found -> found.count() > 0)
                .map(wording::finding)
                .forEach(sentences::add);
        if (!fact.evidence().derivations().isEmpty()) {
            sentences.add("In its result, " + String.join("; ", fact.evidence().derivations()));
        }
        Event data = fact.data();
        if (data != null
                && !wording.isArrival()
                && (told == null || !Arrays.equals(Values.of(data), Values.of(told)))) {
            sentences.add((fact.outcome() == Fact.Outcome.EMITTED ? "It gave " : "The row was ") + Wording.row(data));
        }
        return String.join(". ", sentences) + ".";
    }

    private static Explanation.Lookup lookup(Evidence.Found found) {
        return new Explanation.Lookup(
                found.operator(),
                found.count(),
                found.rows().stream()
                        .map(row -> new Explanation.FoundRow(
                                Instant.ofEpochMilli(row.at()), Values.toEvent(found.schema(), row.values())))
                        .toList());
    }
}
