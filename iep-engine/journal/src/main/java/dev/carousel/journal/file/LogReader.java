package dev.carousel.journal.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a log's frames in order. The caller knows where the log ends, so a frame that is not there is damage. */
public final class LogReader implements Closeable {
    private final LogFolder folder;
    private long wanted;
    private @Nullable SegmentReader segment;

    LogReader(LogFolder folder, long from) {
        this.folder = folder;
        this.wanted = from;
    }

    /** The number of the first record that has not been read. */
    public long position() {
        return wanted;
    }

    public Frame next() throws IOException {
        while (true) {
            SegmentReader current = segment == null ? open() : segment;
            Frame frame = current.next();
            if (frame == null) {
                moveOn(current);
            } else if (frame.end() > wanted) {
                wanted = frame.end();
                return frame;
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (segment != null) {
            segment.close();
            segment = null;
        }
    }

    private SegmentReader open() throws IOException {
        Map.Entry<Long, Path> holder = folder.segments().floorEntry(wanted);
        if (holder == null) {
            throw new DamagedFileException(folder.path(), "the file with record " + wanted + " is missing");
        }
        segment = new SegmentReader(holder.getValue(), folder.format(), holder.getKey());
        return segment;
    }

    private void moveOn(SegmentReader finished) throws IOException {
        Map.Entry<Long, Path> holder = folder.segments().floorEntry(wanted);
        close();
        if (holder == null || finished.began(holder.getKey())) {
            throw finished.damage();
        }
    }
}
