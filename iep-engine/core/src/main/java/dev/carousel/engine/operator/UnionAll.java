package dev.carousel.engine.operator;

import dev.carousel.engine.catalogue.Definition;
import dev.carousel.engine.catalogue.OperatorType;
import dev.carousel.engine.catalogue.OperatorType.Family;
import dev.carousel.engine.host.Kind;
import dev.carousel.engine.runtime.Context;
import dev.carousel.engine.runtime.Operator;
import dev.carousel.engine.state.Row;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

final class UnionAll implements Operator {
    static final OperatorType TYPE = OperatorType.named(
                    "union-all", Family.RELATIONS, "Holds every row of each of its inputs, equal ones too.")
            .takesSeveral(Kind.RELATION)
            .gives(Kind.RELATION, operator -> Definition.of(operator.likeInputs(), UnionAll::new));

    private final Context context;
    private final Map<Origin, Row> rows = new HashMap<>();
    private final NetChanges changes;

    private record Origin(int input, long seq) {}

    private UnionAll(Context context) {
        this.context = context;
        this.changes = new NetChanges(context);
    }

    @Override
    public void onRow(int input, Row row) {
        Row own = context.newRow(row.values());
        rows.put(new Origin(input, row.seq()), own);
        changes.add(own);
    }

    @Override
    public void onRemoval(int input, Row row) {
        changes.remove(Objects.requireNonNull(rows.remove(new Origin(input, row.seq()))));
    }

    @Override
    public void endStep() {
        changes.flush();
    }

    @Override
    public long stateSize() {
        return rows.size();
    }
}
