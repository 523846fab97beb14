package dev.carousel.journal.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.apache.activemq.store.kahadb.disk.journal.Journal;
import org.apache.activemq.store.kahadb.disk.journal.Location;
import org.apache.activemq.util.ByteSequence;

/** Appends to one file of a log, which must end in a sound frame or be empty. After a failure, close it. */
final class SegmentWriter implements Closeable {
    private final Journal journal;

    SegmentWriter(Path file) throws IOException {
        journal = Segments.journalOf(file);
        journal.setEnableAsyncDiskSync(true);
        try {
            journal.start();
        } catch (IOException e) {
            Interrupts.putOff(journal::close);
            throw e;
        }
    }

    /** @return the offset at which the frame ends */
    long append(Frame frame, boolean sync) throws IOException {
        if (frame.content().length > Segments.LARGEST_FRAME_BYTES) {
            throw new IOException("one write cannot take more than " + (Segments.LARGEST_FRAME_BYTES >> 20) + " MB");
        }
        ByteSequence bytes = new ByteSequence(frame.toBytes());
        // With a callback it syncs, but leaves the waiting to us. Its own waiting ends at an interrupt.
        Location written = sync ? journal.write(bytes, () -> {}) : journal.write(bytes, false);
        awaitUninterruptibly(written.getLatch());
        IOException failure = written.getException().get();
        if (failure != null) {
            throw failure;
        }
        return (long) written.getOffset() + written.getSize();
    }

    @Override
    public void close() throws IOException {
        Interrupts.putOff(journal::close);
    }

    private static void awaitUninterruptibly(CountDownLatch done) {
        boolean interrupted = false;
        while (done.getCount() > 0) {
            try {
                done.await();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
