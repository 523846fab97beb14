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
        Frame frame = segment == null ? null : segment.nextWritten();
        if (frame == null) {
            frame = openAtWanted();
        }
        wanted = frame.end();
        return frame;
    }

    @Override
    public void close() throws IOException {
        SegmentReader leaving = segment;
        segment = null;
        if (leaving != null) {
            leaving.close();
        }
    }

    private Frame openAtWanted() throws IOException {
        close();
        Map.Entry<Long, Path> holder = folder.segments().floorEntry(wanted);
        if (holder == null) {
            throw new DamagedFileException(folder.path(), "the file with record " + wanted + " is missing");
        }
        SegmentReader opened = new SegmentReader(holder.getValue(), holder.getKey());
        try {
            Frame frame = opened.skipTo(wanted);
            if (frame == null) {
                throw opened.damage();
            }
            segment = opened;
            return frame;
        } finally {
            if (segment == null) {
                opened.close();
            }
        }
    }
}
