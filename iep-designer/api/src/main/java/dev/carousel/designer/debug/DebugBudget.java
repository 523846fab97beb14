package dev.carousel.designer.debug;

import dev.carousel.source.Durations;
import dev.carousel.web.Reply;
import dev.carousel.web.api.ApiRefusal;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** What the debugger may use of a server that has real work to do. Going past it is an {@link ApiRefusal}. */
final class DebugBudget {
    private static final Duration TIME = Duration.ofSeconds(30);
    /** Each question holds a copy of a graph's state, and keeps a core busy. */
    private static final int AT_ONCE = 2;

    private final Semaphore turns = new Semaphore(AT_ONCE, true);

    interface Work {
        /** @param guard to be called all along */
        Reply answer(Runnable guard) throws IOException;
    }

    Reply spendOn(Work work) throws IOException, InterruptedException {
        if (!turns.tryAcquire(TIME.toMillis(), TimeUnit.MILLISECONDS)) {
            throw ApiRefusal.conflict("the debugger is busy with other questions; ask again");
        }
        try {
            return work.answer(new Guard());
        } finally {
            turns.release();
        }
    }

    private static final class Guard implements Runnable {
        /** Reading the clock costs as much as a step. */
        private static final int STEPS_BETWEEN_CHECKS = 64;

        private final long deadline = System.nanoTime() + TIME.toNanos();
        private long steps;

        @Override
        public void run() {
            if (++steps % STEPS_BETWEEN_CHECKS == 0 && System.nanoTime() - deadline > 0) {
                throw ApiRefusal.overLimit("the question is over the limit of " + Durations.format(TIME)
                        + "; ask about a shorter stretch, or use the command line, which has no limit");
            }
        }
    }
}
