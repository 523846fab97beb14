package dev.carousel.engine.operator;

import dev.carousel.engine.aggregate.Group;
import dev.carousel.engine.aggregate.Removal;
import dev.carousel.engine.catalogue.Declaration;
import dev.carousel.engine.catalogue.Definition;
import dev.carousel.engine.catalogue.OperatorType;
import dev.carousel.engine.catalogue.OperatorType.Family;
import dev.carousel.engine.host.Kind;
import dev.carousel.engine.runtime.Context;
import dev.carousel.engine.runtime.Operator;
import dev.carousel.engine.sql.Aggregation;
import dev.carousel.engine.state.Index;
import dev.carousel.engine.state.Keys;
import dev.carousel.engine.state.Row;
import dev.carousel.engine.state.RowStore;
import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import dev.carousel.engine.trace.Fact;
import dev.carousel.engine.trace.Note;
import dev.carousel.engine.trace.Phrases;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

final class RelationAggregator implements Operator {
    static final OperatorType TYPE = OperatorType.named(
                    "relation-aggregator",
                    Family.RELATIONS,
                    "Holds one row for each group of a relation. When a result changes, its old row leaves and a new one"
                            + " enters. When it comes out the same, nothing happens.")
            .takes(Kind.RELATION)
            .query(Aggregates.QUERY)
            .gives(Kind.RELATION, RelationAggregator::define);

    private final Context context;
    private final Aggregates aggregates;
    private final Index bySeq;
    private final NetChanges changes;
    private final Map<Object, Row> results = new HashMap<>();
    // A group that empties and fills again within a step is a new object, which replaces the old one here.
    private final TreeMap<Group, Group> touched = new TreeMap<>(Group.BY_KEY);

    private RelationAggregator(Context context, Aggregates aggregates) {
        this.context = context;
        this.aggregates = aggregates;
        this.bySeq = aggregates.remembered.indexOn(Row.SEQ);
        this.changes = new NetChanges(context);
    }

    private static Definition define(Declaration operator) {
        Aggregation aggregation = new Aggregation(operator.sql());
        Removal removal = operator.inputs().get(0).oldestLeavesFirst() ? Removal.OLDEST_FIRST : Removal.ANY_ORDER;
        return Definition.of(
                aggregation.schema(),
                context -> new RelationAggregator(context, new Aggregates(context, aggregation, removal)));
    }

    @Override
    public void onRow(int input, Row row) {
        for (@Nullable Object[] contribution : aggregates.contributionsOf(row, NEVER)) {
            Group group = aggregates.remember(row.seq(), row.at(), contribution);
            touched.put(group, group);
        }
    }

    @Override
    public void onRemoval(int input, Row row) {
        Object seq = Keys.of(row.seq());
        for (int position = bySeq.oldest(seq); position != RowStore.NONE; position = bySeq.oldest(seq)) {
            Group group = aggregates.forget(position);
            if (context.isTraced()) {
                context.witness()
                        .record(
                                Fact.Outcome.HELD,
                                Note.that("took it out of its group").about(keyOf(group)));
            }

            touched.put(group, group);
        }
    }

    @Override
    public void endStep() {
        touched.values().forEach(this::update);
        touched.clear();
        changes.flush();
    }

    @Override
    public long stateSize() {
        return aggregates.size();
    }

    @Override
    public void save(StateWriter out) {
        aggregates.save(out);
        out.each(results.entrySet(), result -> {
            out.value(result.getKey());
            out.row(result.getValue());
        });
    }

    @Override
    public void load(StateReader in) {
        aggregates.load(in);
        in.each(() -> results.put(in.present(), in.row()));
    }

    @Override
    public void present(Consumer<Row> action) {
        results.values().stream().sorted(Row.OLDEST_FIRST).forEach(action);
    }

    private void update(Group group) {
        Object key = keyOf(group);
        Row old = results.get(key);
        if (context.isTraced()) {
            context.witness().present(List.of());
            context.witness().explain(summary("summed up a group of {}", group));
        }
        @Nullable Object[] result = aggregates.resultOf(group);
        if (context.isTraced() && result == null && !group.isEmpty() && !aggregates.hasFailed()) {
            context.witness().record(Fact.Outcome.DROPPED, summary("gave no result for its group of {}", group));
        }
        if (old != null && result != null && Keys.ofAll(old.values()).equals(Keys.ofAll(result))) {
            if (context.isTraced()) {
                context.witness()
                        .record(
                                Fact.Outcome.DROPPED,
                                summary(
                                        "gave nothing new, as the result for its group of {} was the same as before",
                                        group));
            }

            return;
        }
        if (old != null) {
            if (context.isTraced()) {
                context.witness()
                        .explain(Note.that("took the old result back, as its group had changed")
                                .about(key));
            }
            changes.remove(old);
            results.remove(key);
        }
        if (result != null) {
            Row row = context.newRow(result);
            if (context.isTraced()) {
                context.witness().explain(summary("summed up a group of {}", group));
            }
            changes.add(row);
            results.put(key, row);
        }
    }

    private Note summary(String wording, Group group) {
        Object key = keyOf(group);
        Note note = Note.that(wording, Phrases.count(group.size(), "row")).about(key);
        return context.witness().wantsDetail()
                ? note.citing(context.witness().citeAll(0, row -> isIn(row, key)))
                : note;
    }

    private boolean isIn(Row row, Object key) {
        for (int at = bySeq.oldest(Keys.of(row.seq())); at != RowStore.NONE; at = bySeq.next(at)) {
            if (aggregates.groups.keyOf(aggregates.remembered.row(at).values()).equals(key)) {
                return true;
            }
        }
        return false;
    }

    private static Object keyOf(Group group) {
        return Keys.ofAll(group.key().toArray());
    }
}
