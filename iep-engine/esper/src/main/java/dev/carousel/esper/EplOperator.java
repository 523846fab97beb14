package dev.carousel.esper;

import com.espertech.esper.common.client.EventBean;
import dev.carousel.engine.runtime.Context;
import dev.carousel.engine.runtime.Operator;
import dev.carousel.engine.sql.SqlSource;
import dev.carousel.engine.state.Row;
import dev.carousel.engine.state.RowFailure;
import dev.carousel.engine.state.Values;
import dev.carousel.event.Event;
import dev.carousel.event.Schema;
import java.util.ArrayList;
import java.util.List;

/** Runs the statements of an {@code epl}. */
final class EplOperator implements Operator {
    private static final Event NO_ROW = Event.wrap(Schema.of(), new Object[0]);

    private final Context context;
    private final EplProgram program;
    private final EsperRuntime esper;

    EplOperator(Context context, EplProgram program) {
        this.context = context;
        this.program = program;
        this.esper = program.start(context.now());
    }

    /** An event gives all of its results, or none. */
    @Override
    public void onRow(int input, Row row) {
        if (context.now() > esper.now()) {
            onDeadline();
        }
        SqlSource source = program.inputs().get(input);
        EsperRuntime.Outcome outcome =
                esper.send(source.name(), EplValues.toEsper(Values.toEvent(source.schema(), row.values())));
        if (outcome.failure() != null) {
            throw new RowFailure(outcome.failure());
        }
        List<Event> results = new ArrayList<>(outcome.results().size());
        for (EventBean result : outcome.results()) {
            results.add(program.columns().event(result));
        }
        results.forEach(result -> context.emit(Values.of(result)));
    }

    /** Timers that are due together may have nothing to do with one another, so one's failure spares the rest. */
    @Override
    public void onDeadline() {
        EsperRuntime.Outcome outcome = esper.advanceTo(context.now());
        String failure = outcome.failure();
        boolean reported = false;
        for (EventBean result : outcome.results()) {
            try {
                Event event = program.columns().event(result);
                // A failed Java call leaves a NULL, and nothing else tells which result it belongs to.
                if (failure != null && event.asMap().containsValue(null)) {
                    context.setAside(event, failure);
                    reported = true;
                } else {
                    context.emit(Values.of(event));
                }
            } catch (RowFailure unfit) {
                context.setAside(NO_ROW, unfit.reason());
            }
        }
        if (failure != null && !reported) {
            context.setAside(NO_ROW, failure);
        }
    }

    @Override
    public long nextDeadline() {
        return esper.nextDeadline();
    }

    @Override
    public long pendingDeadlines() {
        return esper.pendingTimers();
    }

    @Override
    public long stateSize() {
        return EplState.size(esper.statements());
    }

    @Override
    public void close() {
        esper.close();
    }
}
