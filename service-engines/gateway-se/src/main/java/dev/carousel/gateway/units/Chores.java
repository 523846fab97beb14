package dev.carousel.gateway.units;

import dev.carousel.bus.Reasons;
import dev.carousel.bus.UnavailableException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Small tasks for other threads, now or later. What has not begun when it closes is dropped. */
@SuppressWarnings("FutureReturnValueIgnored") // Each chore logs its own failure.
public final class Chores implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Chores.class);

    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "The gateway's timer"));
    private final ExecutorService senders =
            Executors.newCachedThreadPool(task -> new Thread(task, "A sender of the gateway"));

    public interface Chore {
        void run() throws IOException;
    }

    public Chores() {
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** On a thread of its own, so it may block. */
    public void now(Chore chore) {
        hand(() -> senders.execute(logged(chore)));
    }

    public void after(Duration delay, Chore chore) {
        hand(() -> {
            timer.schedule(logged(chore), delay.toMillis(), TimeUnit.MILLISECONDS);
        });
    }

    public void every(Duration period, Chore chore) {
        timer.scheduleWithFixedDelay(logged(chore), period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        timer.shutdown();
        senders.shutdown();
    }

    private static void hand(Runnable handing) {
        try {
            handing.run();
        } catch (RejectedExecutionException e) {
            LOG.debug("The gateway has stopped", e);
        }
    }

    private static Runnable logged(Chore chore) {
        return () -> {
            try {
                chore.run();
            } catch (UnavailableException e) {
                LOG.debug("The gateway's status shows this", e);
            } catch (IOException | RuntimeException e) {
                LOG.warn("A task of the gateway failed: {}", Reasons.of(e));
            }
        };
    }
}
