package dev.carousel.benchmark.journal;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.activemq.store.kahadb.disk.journal.Journal;
import org.apache.activemq.store.kahadb.disk.journal.Location;
import org.apache.activemq.util.ByteSequence;

/** ActiveMQ's journal, with its checksums on. It checks them only when it is opened. */
final class KahaLog implements SyncedLog {
    private final Journal journal = new Journal();

    KahaLog(Path folder, Journal.PreallocationStrategy preallocation) throws IOException {
        journal.setDirectory(folder.toFile());
        journal.setChecksum(true);
        journal.setCheckForCorruptionOnStartup(true);
        journal.setPreallocationStrategy(preallocation);
        journal.start();
    }

    @Override
    public void append(byte[] bytes) throws IOException {
        journal.write(new ByteSequence(bytes), true);
    }

    @Override
    public long readBack() throws IOException {
        long bytes = 0;
        for (Location at = journal.getNextLocation(null); at != null; at = journal.getNextLocation(at)) {
            bytes += journal.read(at).getLength();
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        journal.close();
    }
}
