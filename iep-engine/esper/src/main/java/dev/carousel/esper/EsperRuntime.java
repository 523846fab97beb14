package dev.carousel.esper;

import com.espertech.esper.common.client.EPCompiled;
import com.espertech.esper.common.client.EventBean;
import com.espertech.esper.common.client.configuration.Configuration;
import com.espertech.esper.runtime.client.EPDeployException;
import com.espertech.esper.runtime.client.EPEventService;
import com.espertech.esper.runtime.client.EPRuntimeProvider;
import com.espertech.esper.runtime.client.EPStatement;
import com.espertech.esper.runtime.internal.kernel.service.EPRuntimeSPI;
import com.espertech.esper.runtime.internal.schedulesvcimpl.SchedulingServiceSPI;
import dev.carousel.engine.runtime.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** An Esper runtime of one operator's own, on the graph's clock. Its results are those of its last statement. */
final class EsperRuntime implements AutoCloseable {
    private static final AtomicLong STARTED = new AtomicLong();
    private static final int MAX_FAILURES = 100_000;

    private final EPRuntimeSPI runtime;
    private final EPEventService events;
    private final SchedulingServiceSPI timers;
    private final List<EPStatement> statements;
    private final List<EventBean> results = new ArrayList<>();

    /** @param failure why an expression failed on the way, if one did */
    record Outcome(List<EventBean> results, @Nullable String failure) {}

    EsperRuntime(Configuration configuration, EPCompiled compiled, long now) throws EPDeployException {
        runtime = (EPRuntimeSPI) EPRuntimeProvider.getRuntime("carousel-" + STARTED.incrementAndGet(), configuration);
        events = runtime.getEventService();
        timers = runtime.getServicesContext().getSchedulingService();
        events.advanceTime(now);
        try {
            statements = List.of(runtime.getDeploymentService().deploy(compiled).getStatements());
            String failure = Failures.take();
            if (failure != null) {
                throw new EPDeployException(failure, -1);
            }
        } catch (EPDeployException | RuntimeException e) {
            close();
            throw e;
        }
        statements.get(statements.size() - 1).addListener((entering, leaving, statement, source) -> {
            if (entering != null) {
                Collections.addAll(results, entering);
            }
        });
    }

    List<EPStatement> statements() {
        return statements;
    }

    long now() {
        return timers.getTime();
    }

    /** Fires what is due. The graph stops at each {@link #nextDeadline}, so each timer fires at its own time. */
    Outcome advanceTo(long time) {
        return attempt(() -> events.advanceTime(time));
    }

    Outcome send(String type, @Nullable Object[] event) {
        return attempt(() -> events.sendEventObjectArray(event, type));
    }

    long nextDeadline() {
        Long next = timers.getNearestTimeHandle();
        Long lastCancelled = next == null ? timers.getFurthestTimeHandle() : Long.valueOf(next - 1);
        if (lastCancelled != null) {
            dropCancelledTimers(lastCancelled);
        }
        return next == null ? Operator.NEVER : next;
    }

    long pendingTimers() {
        return timers.getScheduleHandleCount();
    }

    @Override
    public void close() {
        runtime.destroy();
        Failures.take();
    }

    /**
     * Esper keeps an empty entry for a cancelled timer until its time comes, and walks past all of them to find the
     * next timer. Asked after each event, that would cost more the longer timers run.
     */
    private void dropCancelledTimers(long upTo) {
        long now = timers.getTime();
        timers.setTime(upTo);
        timers.evaluate(List.of());
        timers.setTime(now);
    }

    private Outcome attempt(Runnable work) {
        boolean done = succeeds(work);
        for (int tries = 0; !done && tries < MAX_FAILURES; tries++) {
            // What one statement had queued for another must not wait for the next event.
            done = succeeds(() -> events.advanceTime(now()));
        }
        Outcome outcome = new Outcome(List.copyOf(results), Failures.take());
        results.clear();
        return outcome;
    }

    private static boolean succeeds(Runnable work) {
        try {
            work.run();
            return true;
        } catch (RuntimeException e) {
            Failures.note(Failures.reason(e));
            return false;
        }
    }
}
