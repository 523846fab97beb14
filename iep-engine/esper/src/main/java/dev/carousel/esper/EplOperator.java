package dev.carousel.esper;

import com.espertech.esper.common.client.EventBean;
import dev.carousel.engine.runtime.Context;
import dev.carousel.engine.runtime.Operator;
import dev.carousel.engine.sql.SqlSource;
import dev.carousel.engine.state.Row;
import dev.carousel.engine.state.RowFailure;
import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import dev.carousel.engine.state.Values;
import dev.carousel.engine.trace.Fact;
import dev.carousel.engine.trace.Note;
import dev.carousel.event.Event;
import dev.carousel.event.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Runs the statements of an {@code epl}. Esper cannot save its state, so this keeps the input of its horizon, and
 * recovers by giving that to a new runtime whose results it drops.
 */
final class EplOperator implements Operator {
    private static final Event NO_ROW = Event.wrap(Schema.of(), new Object[0]);

    private static final String INPUT = "input";

    private final Context context;
    private final EplProgram program;
    private final long horizon;
    private final Deque<Taken> recent = new ArrayDeque<>();
    private EsperRuntime esper;
    private long startedAt;

    private record Taken(int input, Row row) {}

    EplOperator(Context context, EplProgram program, long horizon) {
        this.context = context;
        this.program = program;
        this.horizon = horizon;
        this.startedAt = context.now();
        this.esper = program.start(startedAt);
    }

    /** An event gives all of its results, or none. */
    @Override
    public void onRow(int input, Row row) {
        if (context.now() > esper.now()) {
            onDeadline();
        }
        Taken taken = new Taken(input, row);
        forgetOldInput();
        recent.addLast(taken);
        if (context.isTraced()) {
            context.witness()
                    .record(
                            Fact.Outcome.HELD,
                            Note.that("took it in; the debugger cannot see inside EPL")
                                    .about(INPUT));
            explainResults();
        }
        EsperRuntime.Outcome outcome = send(taken);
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
        if (context.isTraced()) {
            explainResults();
        }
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
        forgetOldInput();
        return recent.size() + EplState.size(esper.statements());
    }

    @Override
    public void close() {
        esper.close();
    }

    @Override
    public void save(StateWriter out) {
        forgetOldInput();
        out.number(Math.max(startedAt, context.now() - horizon));
        out.each(recent, taken -> {
            out.count(taken.input());
            out.row(taken.row());
        });
        out.number(context.now());
    }

    @Override
    public void load(StateReader in) {
        restartAt(in.number());
        in.each(() -> {
            Taken taken = new Taken(in.count(), in.row());
            recent.addLast(taken);
            advanceQuietly(taken.row().at());
            send(taken);
        });
        advanceQuietly(in.number());
    }

    @Override
    public void onClockSet() {
        recent.clear();
        restartAt(context.now());
    }

    private void explainResults() {
        context.witness()
                .explain(Note.that("gave a result; the debugger cannot see inside EPL, and shows only its latest input")
                        .about(INPUT)
                        .recalling(Fact.Outcome.HELD, recent.size(), context.now() - horizon));
    }

    private EsperRuntime.Outcome send(Taken taken) {
        SqlSource source = program.inputs().get(taken.input());
        return esper.send(
                source.name(),
                EplValues.toEsper(Values.toEvent(source.schema(), taken.row().values())));
    }

    private void forgetOldInput() {
        while (!recent.isEmpty() && recent.getFirst().row().at() < context.now() - horizon) {
            recent.removeFirst();
        }
    }

    private void restartAt(long time) {
        esper.close();
        startedAt = time;
        esper = program.start(time);
    }

    private void advanceQuietly(long time) {
        while (esper.now() < time || esper.nextDeadline() <= time) {
            esper.advanceTo(Math.min(time, esper.nextDeadline()));
        }
    }
}
