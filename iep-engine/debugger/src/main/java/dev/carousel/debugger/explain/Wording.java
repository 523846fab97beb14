package dev.carousel.debugger.explain;

import dev.carousel.engine.host.Role;
import dev.carousel.engine.state.Row;
import dev.carousel.engine.state.Values;
import dev.carousel.engine.trace.Evidence;
import dev.carousel.engine.trace.Fact;
import dev.carousel.engine.trace.Phrases;
import dev.carousel.event.ColumnType;
import dev.carousel.event.Event;
import dev.carousel.source.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Puts one fact into words. */
record Wording(Fact fact) {
    private static final int ROWS_NAMED = 6;
    private static final DateTimeFormatter TIME_OF_DAY =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS").withZone(ZoneOffset.UTC);

    /** Such as {@code bag 'B7', antenna 2}. */
    static String row(Event row) {
        return Phrases.columns(row.schema(), Values.of(row), column -> true);
    }

    static String fullTime(Instant time) {
        return ColumnType.TIMESTAMP.format(time);
    }

    /** With its date only if that is not the fact's own. */
    String time(Instant time) {
        boolean sameDay = Math.floorDiv(time.toEpochMilli(), Values.MILLIS_PER_DAY)
                == Math.floorDiv(fact.at(), Values.MILLIS_PER_DAY);
        return sameDay ? TIME_OF_DAY.format(time) : fullTime(time);
    }

    boolean isArrival() {
        Role role = fact.operator().role();
        return fact.outcome() == Fact.Outcome.EMITTED
                && (role instanceof Role.Input || role instanceof Role.Poll || role instanceof Role.Replay);
    }

    /** Goes on from the operator's name, as in {@code stopped it}. */
    String deed() {
        if (isArrival()) {
            return "received " + row(Objects.requireNonNull(fact.data()));
        }
        if (!fact.note().isNone()) {
            return fact.note().words(this::detail);
        }
        if (fact.outcome() == Fact.Outcome.REMOVED) {
            return "let it go too";
        }
        return fact.operator().role() instanceof Role.Output ? "gave it out" : "passed it on";
    }

    /** What was so: of the condition that failed, or else of them all. */
    List<String> reasons() {
        List<Evidence.Check> checks = fact.evidence().checks();
        boolean failed = !checks.isEmpty()
                && !Boolean.TRUE.equals(checks.get(checks.size() - 1).holds());
        return checks.stream()
                .skip(failed ? checks.size() - 1 : 0)
                .map(Evidence.Check::words)
                .filter(words -> !words.isEmpty())
                .distinct()
                .toList();
    }

    String deedWithReasons() {
        String deed = deed();
        return reasons().isEmpty()
                ? deed
                : deed + (deed.contains(", ") ? "; " : ", because ") + String.join(", and ", reasons());
    }

    /** One for each different set of rows, though the query may have looked for it several times. */
    List<Evidence.Found> lookups() {
        Map<List<Object>, Evidence.Found> different = new LinkedHashMap<>();
        for (Evidence.Found found : fact.evidence().lookups()) {
            different.putIfAbsent(
                    List.of(
                            found.operator(),
                            found.count(),
                            found.rows().stream().map(Row::seq).toList()),
                    found);
        }
        return List.copyOf(different.values());
    }

    /** Such as {@code In Reads it found antenna 1 (from 09:00:01.000)}. */
    String finding(Evidence.Found found) {
        List<String> rows = found.rows().stream()
                .limit(ROWS_NAMED)
                .map(row -> {
                    String values = Phrases.columns(
                            found.schema(),
                            row.values(),
                            column -> !found.keyColumns().contains(column));
                    return (values.isEmpty() ? "a row" : values) + " (from " + time(Instant.ofEpochMilli(row.at()))
                            + ")";
                })
                .toList();
        long more = found.count() - rows.size();
        return "In " + found.operator() + " it found " + String.join("; ", rows)
                + (more > 0 ? "; and " + more + " more" : "");
    }

    private String detail(Object detail) {
        if (detail instanceof Instant time) {
            return time(time);
        }
        return detail instanceof Duration span ? Durations.format(span) : detail.toString();
    }
}
