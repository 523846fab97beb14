package dev.carousel.esper;

import com.espertech.esper.common.client.EPCompiled;
import com.espertech.esper.common.client.EventBean;
import com.espertech.esper.common.client.configuration.Configuration;
import com.espertech.esper.common.client.configuration.common.ConfigurationCommon;
import com.espertech.esper.compiler.client.CompilerArguments;
import com.espertech.esper.compiler.client.EPCompileException;
import com.espertech.esper.compiler.client.EPCompilerProvider;
import com.espertech.esper.runtime.client.EPDeployException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Things that each wait, in Esper, for one event or a deadline. Esper's filter index finds those of an event's key, so
 * that other keys cost nothing. One statement serves every pattern, and is compiled when the first of them starts.
 *
 * @param <W> what waits
 * @param <E> what it waits for
 */
final class Waits<W, E> implements AutoCloseable {
    // The serial always differs. It gives each wait its own entry in the index: otherwise those of one key share a hash
    // code there, and adding or removing one walks through them all.
    private static final EPCompiled STATEMENT = compile("""
            select w.waiter as waiter from pattern [
              every w=Wait -> (
                e=Arrival(key = w.key, serial != w.serial, w.wanted.test(e.payload))
                or timer:interval(w.secondsLeft))
            ]""");

    private final EsperRuntime esper;
    private long serial;

    Waits(long now) {
        try {
            esper = new EsperRuntime(configuration(), STATEMENT, now);
        } catch (EPDeployException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Starts a wait, at the time last given to another method. */
    void add(W waiter, Object key, long deadline, Predicate<E> wanted) {
        ended(esper.send("Wait", new Object[] {
            key, ++serial, waiter, Math.max(1, deadline - esper.now()) / 1000.0, wanted
        }));
    }

    /** Ends the waits of this key that want this event. No deadline may be due. */
    List<W> offer(long now, Object key, E event) {
        if (now > esper.now()) {
            ended(esper.advanceTo(now));
        }
        return ended(esper.send("Arrival", new Object[] {key, ++serial, event}));
    }

    /** Ends the waits whose deadline has come. */
    List<W> expire(long now) {
        return ended(esper.advanceTo(now));
    }

    long nextDeadline() {
        return esper.nextDeadline();
    }

    @Override
    public void close() {
        esper.close();
    }

    @SuppressWarnings("unchecked")
    private List<W> ended(EsperRuntime.Outcome outcome) {
        if (outcome.failure() != null) {
            throw new IllegalStateException(outcome.failure());
        }
        List<W> waiters = new ArrayList<>(outcome.results().size());
        for (EventBean result : outcome.results()) {
            waiters.add((W) result.get("waiter"));
        }
        return waiters;
    }

    private static Configuration configuration() {
        Configuration configuration = EsperSettings.create();
        ConfigurationCommon types = configuration.getCommon();
        types.addEventType("Wait", new String[] {"key", "serial", "waiter", "secondsLeft", "wanted"}, new Object[] {
            Object.class, Long.class, Object.class, Double.class, Predicate.class
        });
        types.addEventType("Arrival", new String[] {"key", "serial", "payload"}, new Object[] {
            Object.class, Long.class, Object.class
        });
        return configuration;
    }

    private static EPCompiled compile(String statement) {
        try {
            return EPCompilerProvider.getCompiler().compile(statement, new CompilerArguments(configuration()));
        } catch (EPCompileException e) {
            throw new IllegalStateException(e);
        }
    }
}
