package dev.carousel.journal.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Appends numbered records to a series of files. A write that fails leaves nothing behind, so the log goes on once
 * there is room again. Thread-safe.
 */
public final class Log implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Log.class);
    private static final long SEGMENT_BYTES = 16 << 20;

    private final LogFolder folder;
    // Not a channel, which an interrupt of any sender's thread would close for all.
    private @Nullable RandomAccessFile file;
    private long segmentFirst;
    private long offset;
    private boolean rollWanted;
    private boolean torn;
    private boolean closed;
    private volatile long end;

    /** Cuts off whatever follows the end. */
    public Log(LogFolder folder, LogFolder.End found) throws IOException {
        this.folder = folder;
        this.end = found.number();
        this.offset = found.offset();
        Map.Entry<Long, Path> last = folder.segments().lastEntry();
        if (last != null) {
            segmentFirst = last.getKey();
            file = new RandomAccessFile(last.getValue().toFile(), "rw");
            if (file.length() > offset) {
                LOG.warn("Cut {} bytes of an unfinished write off {}", file.length() - offset, last.getValue());
                file.setLength(offset);
            }
            // A killed process may have written frames that it never synced, and they are about to be acted on.
            file.getFD().sync();
        }
    }

    /** The number that the next record will get. */
    public long end() {
        return end;
    }

    public synchronized void append(int count, byte[] content, boolean sync) throws IOException {
        if (closed) {
            throw new IOException(folder.path() + " is closed");
        }
        mend();
        RandomAccessFile target =
                file == null || ((rollWanted || offset >= SEGMENT_BYTES) && end > segmentFirst) ? newSegment() : file;
        byte[] frame = new Frame(end, count, content).toBytes();
        torn = true;
        try {
            target.seek(offset);
            target.write(frame);
            if (sync) {
                target.getFD().sync();
            }
            torn = false;
        } finally {
            mend();
        }
        offset += frame.length;
        end += count;
    }

    public synchronized void sync() throws IOException {
        if (file != null) {
            file.getFD().sync();
        }
    }

    /** The next record begins a new file, so that those before it can be dropped. */
    public synchronized void roll() {
        rollWanted = true;
    }

    /** Deletes the files that hold only records before this one. The last file always stays. */
    public void dropBefore(long number) throws IOException {
        NavigableMap<Long, Path> segments = folder.segments();
        Long holder = segments.floorKey(number);
        if (holder != null) {
            for (Path old : segments.headMap(holder).values()) {
                Files.deleteIfExists(old);
            }
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        if (file != null) {
            file.close();
        }
    }

    private void mend() throws IOException {
        if (torn && file != null) {
            file.setLength(offset);
            torn = false;
        }
    }

    private RandomAccessFile newSegment() throws IOException {
        sync();
        // Should this fail after the file has appeared, the old one must take no more.
        rollWanted = true;
        Path path = folder.segment(end);
        byte[] heading = folder.format().heading();
        Folders.replace(path, out -> out.write(heading));
        RandomAccessFile fresh = new RandomAccessFile(path.toFile(), "rw");
        try (RandomAccessFile finished = file) {
            file = fresh;
            segmentFirst = end;
            offset = heading.length;
            rollWanted = false;
        }
        return fresh;
    }
}
