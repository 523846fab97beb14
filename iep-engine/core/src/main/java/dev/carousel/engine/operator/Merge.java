package dev.carousel.engine.operator;

import dev.carousel.engine.catalogue.Definition;
import dev.carousel.engine.catalogue.OperatorType;
import dev.carousel.engine.catalogue.OperatorType.Family;
import dev.carousel.engine.host.Kind;
import dev.carousel.engine.runtime.Context;
import dev.carousel.engine.runtime.Relay;
import dev.carousel.engine.sql.Split;
import dev.carousel.engine.state.Row;

record Merge(Context context) implements Relay {
    static final OperatorType TYPE = OperatorType.named(
                    "merge",
                    Family.STREAMS,
                    "Joins streams whose columns have the same types into one, with the first's column names. Events of one"
                            + " step come in the order of the inputs.")
            .takesSeveral(Kind.STREAM)
            .gives(
                    Kind.STREAM,
                    operator -> Definition.of(operator.likeInputs(), Merge::new).splitting(Split.ROW_BY_ROW));

    @Override
    public void onRow(int input, Row event) {
        context.emitCopy(event);
    }
}
