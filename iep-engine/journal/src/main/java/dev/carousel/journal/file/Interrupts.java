package dev.carousel.journal.file;

import java.io.IOException;

/** One sender writes for many, so its interrupt must not fail the write. */
final class Interrupts {
    interface Work {
        void run() throws IOException;
    }

    private Interrupts() {}

    /** Keeps the thread's pending interrupt, if it has one, until the work is done. */
    static void putOff(Work work) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            work.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
