package dev.carousel.engine.operator;

import dev.carousel.engine.catalogue.Declaration;
import dev.carousel.engine.catalogue.Definition;
import dev.carousel.engine.catalogue.OperatorType;
import dev.carousel.engine.catalogue.OperatorType.Family;
import dev.carousel.engine.host.Kind;
import dev.carousel.engine.runtime.Context;
import dev.carousel.engine.runtime.Operator;
import dev.carousel.engine.state.Mirror;
import dev.carousel.engine.state.Row;
import dev.carousel.engine.state.RowStore;
import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import dev.carousel.event.Schema;

final class RelationStream implements Operator {
    static final OperatorType TYPE = OperatorType.named(
                    "relation-stream",
                    Family.CHANGES,
                    "In each step that changes a relation, emits every row that is then present, oldest first.")
            .takes(Kind.RELATION)
            .gives(Kind.STREAM, RelationStream::define);

    private final Context context;
    private final Mirror present;
    private boolean changed;

    private RelationStream(Context context, Schema schema) {
        this.context = context;
        this.present = new Mirror(context.newStore(schema));
    }

    private static Definition define(Declaration operator) {
        Schema schema = operator.inputSchema();
        return Definition.of(schema, context -> new RelationStream(context, schema));
    }

    @Override
    public void onRow(int input, Row row) {
        present.add(row);
        changed = true;
    }

    @Override
    public void onRemoval(int input, Row row) {
        present.remove(row.seq());
        changed = true;
    }

    @Override
    public void endStep() {
        RowStore rows = present.rows();
        for (int position = rows.oldest(); changed && position != RowStore.NONE; position = rows.next(position)) {
            context.emitCopy(rows.row(position));
        }
        changed = false;
    }

    @Override
    public long stateSize() {
        return present.rows().size();
    }

    @Override
    public void save(StateWriter out) {
        out.rows(present.rows());
    }

    @Override
    public void load(StateReader in) {
        in.rows(present.rows());
    }
}
