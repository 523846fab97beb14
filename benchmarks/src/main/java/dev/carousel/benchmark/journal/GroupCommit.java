package dev.carousel.benchmark.journal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** Lets writers share a sync, as a graph's inbox does: whoever finds the log free writes for all who are waiting. */
final class GroupCommit {
    private final SyncedLog log;
    private ByteArrayOutputStream gathering = new ByteArrayOutputStream();
    private long begun;
    private long done;

    GroupCommit(SyncedLog log) {
        this.log = log;
    }

    void append(byte[] record) throws IOException, InterruptedException {
        byte[] group;
        synchronized (this) {
            gathering.writeBytes(record);
            long mine = begun + 1;
            while (done < begun && done < mine) {
                wait();
            }
            if (done >= mine) {
                return;
            }
            group = gathering.toByteArray();
            gathering = new ByteArrayOutputStream();
            begun++;
        }
        try {
            log.append(group);
        } finally {
            synchronized (this) {
                done++;
                notifyAll();
            }
        }
    }
}
