package dev.carousel.debugger.backtest;

import dev.carousel.debugger.explain.Explainer;
import dev.carousel.debugger.explain.Explanation;
import dev.carousel.debugger.explain.Origins;
import dev.carousel.debugger.tape.Mark;
import dev.carousel.debugger.tape.Position;
import dev.carousel.debugger.tape.QuestionException;
import dev.carousel.debugger.tape.Stretch;
import dev.carousel.debugger.tape.Tape;
import dev.carousel.debugger.tape.Viewer;
import dev.carousel.engine.Graph;
import dev.carousel.engine.GraphRun;
import dev.carousel.engine.host.OperatorInfo;
import dev.carousel.engine.host.Role;
import dev.carousel.engine.trace.Phrases;
import dev.carousel.engine.trace.TracedStep;
import dev.carousel.event.ColumnType;
import dev.carousel.event.OutputRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a tape's own graph and a draft over the same input, and compares their output rows. */
public final class BackTest {
    /** The most rows that either version may give, as they are all held in memory. */
    public static final int MOST_ROWS = 250_000;

    public static final int EXPLAINED = 10;

    private final Tape old;
    private final Tape draft;
    private final Mark start;
    private final Stretch stretch;

    /** On a journal, both versions take over at the last checkpoint before the stretch, as they would in an upgrade. */
    public BackTest(Tape tape, Graph version, Stretch stretch) {
        this.start = tape.startOf(stretch);
        this.stretch = stretch;
        this.old = tape.rerun(tape.graph(), start);
        this.draft = tape.rerun(version, start);
    }

    /**
     * @param listed how many differences to list
     * @throws QuestionException if there are too many rows, or the draft cannot take the input
     */
    public Diff run(int listed) {
        Outputs before = new Outputs(stretch);
        Outputs after = new Outputs(stretch);
        Instant end = old.play(old.oldest(), before);
        draft.play(draft.oldest(), after);
        List<Pairing> pairings = pairings(before, after);
        List<Difference> all = pairings.stream()
                .flatMap(pairing -> pairing.differences().stream())
                .sorted(Comparator.comparing(difference -> difference.row().at()))
                .toList();
        Map<Difference.Change, Long> counts = new EnumMap<>(Difference.Change.class);
        Arrays.stream(Difference.Change.values()).forEach(change -> counts.put(change, 0L));
        all.forEach(difference -> counts.merge(difference.change(), 1L, Long::sum));
        return new Diff(
                stretch.nearest(old.timeAt(old.oldest())),
                stretch.nearest(end),
                before.events,
                pairings.stream().mapToLong(Pairing::same).sum(),
                counts,
                explained(all.subList(0, Math.min(listed, all.size()))),
                notes(all.size(), listed));
    }

    private List<Pairing> pairings(Outputs before, Outputs after) {
        Set<String> outputs = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        outputs.addAll(before.rows.keySet());
        outputs.addAll(after.rows.keySet());
        return outputs.stream()
                .map(output -> {
                    List<String> inDraft = subjectOf(draft.graph(), output);
                    List<String> subject = subjectOf(old.graph(), output).stream()
                            .filter(column -> inDraft.stream().anyMatch(column::equalsIgnoreCase))
                            .toList();
                    return new Pairing(before.of(output), after.of(output), subject);
                })
                .toList();
    }

    private static List<String> subjectOf(Graph graph, String output) {
        return graph.operator(output).map(new Origins(graph)::subjectOf).orElse(List.of());
    }

    private List<Difference> explained(List<Difference> differences) {
        List<Difference> first = differences.subList(0, Math.min(EXPLAINED, differences.size()));
        List<Explanation> ofOld = explanations(old, first, Difference::before);
        List<Explanation> ofDraft = explanations(draft, first, Difference::after);
        List<Difference> all = new ArrayList<>(differences);
        for (int i = 0; i < first.size(); i++) {
            Difference bare = first.get(i);
            all.set(i, new Difference(bare.change(), bare.before(), bare.after(), ofOld.get(i), ofDraft.get(i)));
        }
        return all;
    }

    /** For each difference, why one version gave its row, or why it did not give the other's. */
    private static List<Explanation> explanations(
            Tape tape, List<Difference> differences, Function<Difference, @Nullable OutputRow> own) {
        Explainer explainer = new Explainer(tape);
        Iterator<Explanation> given = explainer
                .why(differences.stream().map(own).filter(Objects::nonNull).toList())
                .iterator();
        Iterator<Explanation> missed = explainer
                .whyNot(differences.stream()
                        .filter(one -> own.apply(one) == null)
                        .map(Difference::row)
                        .toList())
                .iterator();
        return differences.stream()
                .map(one -> own.apply(one) == null ? missed.next() : given.next())
                .toList();
    }

    private List<String> notes(int differences, int listed) {
        List<String> notes = new ArrayList<>();
        if (differences > listed) {
            notes.add("Only the first " + Phrases.count(listed, "difference") + " are listed.");
        }
        if (!start.isBeginning()) {
            notes.add("The draft takes over the state of "
                    + ColumnType.TIMESTAMP.format(Instant.ofEpochMilli(start.clock()))
                    + ", as it would in an upgrade.");
        }
        draft.caveats().forEach(caveat -> notes.add("In the draft, " + caveat + "."));
        draft.graph().operators().stream()
                .filter(operator -> operator.role() instanceof Role.Service)
                .forEach(caller ->
                        notes.add("No service is called. " + caller.name() + " gets the recorded replies by the"
                                + " numbers of its calls, so they fit only if the draft makes the same calls."));
        return notes;
    }

    private static final class Outputs implements Viewer {
        final Map<String, List<OutputRow>> rows = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        long events;
        private final Stretch stretch;
        private int count;

        Outputs(Stretch stretch) {
            this.stretch = stretch;
        }

        List<OutputRow> of(String output) {
            return rows.getOrDefault(output, List.of());
        }

        @Override
        public void onRun(Graph graph, GraphRun run) {
            run.onOutput(this::take);
            for (OperatorInfo input : graph.inputs()) {
                run.subscribe(
                        input.name(),
                        batch -> events += stretch.covers(batch.get(0).at().toEpochMilli()) ? batch.size() : 0);
            }
        }

        @Override
        public boolean see(Position position, TracedStep step) {
            return !stretch.endsBefore(step.clock());
        }

        private void take(OutputRow row) {
            if (!stretch.covers(row.at().toEpochMilli())) {
                return;
            }
            if (++count > MOST_ROWS) {
                throw new QuestionException("a version gives more than the limit of " + Phrases.count(MOST_ROWS, "row")
                        + "; compare a shorter stretch");
            }
            rows.computeIfAbsent(row.output(), output -> new ArrayList<>()).add(row);
        }
    }
}
