package dev.carousel.benchmark.journal;

import java.io.Closeable;
import java.io.IOException;

/** What a journal asks of a log. One thread at a time uses it. */
interface SyncedLog extends Closeable {
    /** Returns once the bytes are on the disk. */
    void append(byte[] bytes) throws IOException;

    /** Reads all that was appended before it was opened, in order, and gives the count of bytes. */
    long readBack() throws IOException;
}
