package dev.carousel.engine.operator;

import dev.carousel.engine.catalogue.Body;
import dev.carousel.engine.catalogue.Declaration;
import dev.carousel.engine.catalogue.Definition;
import dev.carousel.engine.catalogue.OperatorType;
import dev.carousel.engine.catalogue.OperatorType.Family;
import dev.carousel.engine.host.Kind;
import dev.carousel.engine.runtime.Context;
import dev.carousel.engine.runtime.Operator;
import dev.carousel.engine.sql.Evaluator;
import dev.carousel.engine.sql.Join;
import dev.carousel.engine.sql.SqlSource;
import dev.carousel.engine.state.Index;
import dev.carousel.engine.state.Keys;
import dev.carousel.engine.state.Mirror;
import dev.carousel.engine.state.Row;
import dev.carousel.engine.state.RowFailure;
import dev.carousel.engine.state.RowStore;
import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import dev.carousel.engine.state.Storage;
import dev.carousel.engine.state.Values;
import dev.carousel.engine.trace.Fact;
import dev.carousel.engine.trace.Note;
import dev.carousel.event.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class RelationMap implements Operator {
    static final OperatorType TYPE = OperatorType.named(
                    "relation-map",
                    Family.RELATIONS,
                    "Joins, filters and projects relations. A result enters with the last of the rows that make it, and"
                            + " leaves with the first. Look-ups are consulted only as a result enters.")
            .takesSeveral(Kind.RELATION)
            .query(Body.sql("A SELECT over the inputs, without aggregates."))
            .gives(Kind.RELATION, RelationMap::define);

    private static final Note PART_LEFT = Note.that("let it go, as a row that made it had left");

    private final Context context;
    private final int width;
    /** Each result's values, followed by the {@code seq} of its row on each side. */
    private final RowStore results;

    private final List<Side> sides = new ArrayList<>();
    private final NetChanges changes;

    /** @param entering waits for the end of the step, so as not to meet rows that leave in that same step */
    private record Side(
            int input,
            Schema schema,
            Mirror present,
            List<Row> entering,
            Set<Long> leftEarly,
            Evaluator query,
            Index results) {}

    private RelationMap(Context context, Join join, List<SqlSource> inputs) {
        this.context = context;
        this.width = join.schema().size();
        this.changes = new NetChanges(context);
        this.results = new RowStore(Stream.concat(
                        join.schema().columns().stream().map(column -> Storage.of(column.type())),
                        Collections.nCopies(join.sides(), Storage.LONG).stream())
                .toList());
        List<RowStore> present = new ArrayList<>();
        for (int side = 0; side < join.sides(); side++) {
            Schema schema = inputs.get(join.inputOf(side)).schema();
            Mirror rows = new Mirror(context.newStore(schema));
            present.add(rows.rows());
            sides.add(new Side(
                    join.inputOf(side),
                    schema,
                    rows,
                    new ArrayList<>(),
                    new HashSet<>(),
                    join.start(side, context, present),
                    results.indexOn(width + side)));
        }
    }

    private static Definition define(Declaration operator) {
        Join join = new Join(operator.sql());
        List<SqlSource> inputs = operator.inputs();
        return Definition.of(join.schema(), context -> new RelationMap(context, join, inputs))
                .running(join)
                .withOldestLeavingFirst(
                        join.sides() == 1 && inputs.get(join.inputOf(0)).oldestLeavesFirst());
    }

    @Override
    public boolean readsRemovedValues() {
        return false;
    }

    @Override
    public void onRow(int input, Row row) {
        for (Side side : sides) {
            if (side.input() == input) {
                side.entering().add(row);
            }
        }
    }

    @Override
    public void onRemoval(int input, Row row) {
        Object seq = Keys.of(row.seq());
        for (Side side : sides) {
            if (side.input() == input) {
                if (!side.present().remove(row.seq()) && !side.entering().isEmpty()) {
                    side.leftEarly().add(row.seq());
                }
                for (int at = side.results().oldest(seq);
                        at != RowStore.NONE;
                        at = side.results().oldest(seq)) {
                    changes.remove(withoutIdentities(results.take(at)), PART_LEFT);
                }
            }
        }
    }

    @Override
    public void endStep() {
        for (Side side : sides) {
            for (Row row : side.entering()) {
                if (side.leftEarly().isEmpty() || !side.leftEarly().contains(row.seq())) {
                    enter(side, row);
                }
            }
            side.entering().clear();
            side.leftEarly().clear();
        }
        changes.flush();
    }

    @Override
    public RowStore contents() {
        return results;
    }

    @Override
    public long stateSize() {
        return results.size()
                + sides.stream().mapToLong(side -> side.present().rows().size()).sum();
    }

    @Override
    public void save(StateWriter out) {
        out.rows(results);
        sides.forEach(side -> out.rows(side.present().rows()));
    }

    @Override
    public void load(StateReader in) {
        in.rows(results);
        sides.forEach(side -> in.rows(side.present().rows()));
    }

    @Override
    public void present(Consumer<Row> action) {
        results.forEach(result -> action.accept(withoutIdentities(result)));
    }

    private void enter(Side side, Row row) {
        if (context.isTraced()) {
            context.witness().turnTo(row);
        }
        try {
            List<@Nullable Object[]> found = side.query().resultsFor(row);
            if (context.isTraced() && found.isEmpty()) {
                context.witness()
                        .record(
                                Fact.Outcome.DROPPED,
                                Note.that(sides.size() > 1 ? "found nothing to join it with" : "stopped it"));
            }
            for (@Nullable Object[] values : found) {
                if (context.isTraced() && sides.size() > 1) {
                    context.witness().explain(Note.that("joined it").citing(partners(side, values)));
                }
                Row result = context.newRow(values);
                results.add(result);
                changes.add(withoutIdentities(result));
            }
            // With nothing to join it to, no later row will ask for it.
            if (sides.size() > 1) {
                side.present().add(row);
            }
        } catch (RowFailure failure) {
            context.setAside(Values.toEvent(side.schema(), row.values()), failure.reason());
        }
    }

    /** The rows on the other sides that make a result. */
    private List<Note.Citation> partners(Side entered, @Nullable Object[] result) {
        List<Note.Citation> partners = new ArrayList<>();
        for (int i = 0; i < sides.size(); i++) {
            Side side = sides.get(i);
            if (!side.equals(entered) && result[width + i] instanceof Long seq) {
                Row row = side.present().rows().row(side.present().positionOf(seq));
                partners.add(context.witness().cite(side.input(), row));
            }
        }
        return partners;
    }

    private Row withoutIdentities(Row result) {
        return new Row(result.seq(), result.at(), Arrays.copyOf(result.values(), width));
    }
}
