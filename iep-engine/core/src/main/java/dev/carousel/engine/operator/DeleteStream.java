package dev.carousel.engine.operator;

import dev.carousel.engine.catalogue.Definition;
import dev.carousel.engine.catalogue.OperatorType;
import dev.carousel.engine.catalogue.OperatorType.Family;
import dev.carousel.engine.host.Kind;
import dev.carousel.engine.runtime.Context;
import dev.carousel.engine.runtime.Relay;
import dev.carousel.engine.state.Row;

record DeleteStream(Context context) implements Relay {
    static final OperatorType TYPE = OperatorType.named(
                    "delete-stream",
                    Family.CHANGES,
                    "Emits an event for each row that leaves a relation. After a time-window, it is an exact delay.")
            .takes(Kind.RELATION)
            .gives(Kind.STREAM, operator -> Definition.of(operator.inputSchema(), DeleteStream::new));

    @Override
    public boolean ignoresAdditions() {
        return true;
    }

    @Override
    public void onRemoval(int input, Row row) {
        context.emitCopy(row);
    }
}
