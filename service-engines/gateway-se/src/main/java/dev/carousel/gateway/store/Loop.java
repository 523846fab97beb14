package dev.carousel.gateway.store;

import dev.carousel.bus.Reasons;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that does one thing again and again, with growing pauses while it fails. */
public final class Loop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);
    private static final long FIRST_PAUSE_MILLIS = 50;
    /** What passes sooner, such as a graph's upgrade, is not worth a warning. */
    private static final long WARNING_PAUSE_MILLIS = 16 * FIRST_PAUSE_MILLIS;

    private static final long LONGEST_PAUSE_MILLIS = 5_000;
    private static final long STOP_MILLIS = 15_000;

    private final Thread thread;
    private final Job job;
    private volatile boolean closed;
    private boolean working;

    public interface Job {
        /** Waits for work. Closing the loop interrupts it. */
        void await() throws Exception;

        /** Is never interrupted, since that could break a write to a journal. */
        default void work() throws Exception {}

        default void end() throws IOException {}
    }

    /** @param trouble is told why a round failed, and null when the next succeeds */
    public Loop(String name, Job job, Consumer<@Nullable String> trouble) {
        this.job = job;
        thread = new Thread(() -> run(trouble), name);
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            if (!working) {
                thread.interrupt();
            }
        }
        try {
            thread.join(STOP_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Consumer<@Nullable String> trouble) {
        long pause = 0;
        while (mayWait()) {
            try {
                Thread.sleep(pause);
                job.await();
                beginWork();
                job.work();
                if (pause > 0) {
                    trouble.accept(null);
                }
                pause = 0;
            } catch (InterruptedException e) {
                LOG.debug("{} is stopping", thread.getName(), e);
            } catch (Exception e) {
                trouble.accept(Reasons.of(e));
                pause = Math.min(LONGEST_PAUSE_MILLIS, Math.max(FIRST_PAUSE_MILLIS, pause * 2));
                if (pause == WARNING_PAUSE_MILLIS) {
                    LOG.warn("{}: {}; it is tried again", thread.getName(), Reasons.of(e));
                }
            }
        }
        try {
            beginWork();
            job.end();
        } catch (IOException e) {
            LOG.warn("{} did not stop cleanly: {}", thread.getName(), Reasons.of(e));
        }
    }

    private synchronized boolean mayWait() {
        working = false;
        return !closed;
    }

    private synchronized void beginWork() {
        working = true;
        Thread.interrupted();
    }
}
