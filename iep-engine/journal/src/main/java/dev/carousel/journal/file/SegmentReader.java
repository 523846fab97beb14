package dev.carousel.journal.file;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads one file of a log, which may still be growing. */
final class SegmentReader implements Closeable {
    private final Path path;
    private final RandomAccessFile file;
    private final long first;
    private long offset;
    private long expected;

    SegmentReader(Path path, FileFormat format, long first) throws IOException {
        this.path = path;
        this.file = new RandomAccessFile(path.toFile(), "r");
        this.first = first;
        this.expected = first;
        try {
            format.check(new FileInputStream(file.getFD()), path);
            offset = file.getFilePointer();
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    boolean began(long record) {
        return first == record;
    }

    /** Where the next frame begins. */
    long offset() {
        return offset;
    }

    /** The number of the next record. */
    long expected() {
        return expected;
    }

    /** The next frame, or null if no whole and sound one follows. */
    @Nullable
    Frame next() throws IOException {
        Frame.Header header = header();
        if (header == null || header.first() != expected || end(header) > file.length()) {
            return null;
        }
        byte[] content = new byte[header.length()];
        file.readFully(content);
        if (Frame.checksum(content, content.length) != header.checksum()) {
            return null;
        }
        offset = end(header);
        expected += header.count();
        return new Frame(header.first(), header.count(), content);
    }

    /**
     * Whether something was written after the frame that could not be read. Each frame is synced before the next is
     * written, so only the last can have been torn by a crash.
     */
    boolean continuesPastFault() throws IOException {
        Frame.Header faulty = header();
        if (faulty != null) {
            return faulty.first() != expected || end(faulty) < file.length();
        }
        byte[] rest = new byte[Math.toIntExact(file.length() - offset)];
        file.seek(offset);
        file.readFully(rest);
        for (int at = 1; at + Frame.Header.BYTES <= rest.length; at++) {
            Frame.Header later = Frame.Header.parse(Arrays.copyOfRange(rest, at, at + Frame.Header.BYTES));
            if (later != null && later.first() > expected) {
                return true;
            }
        }
        return false;
    }

    DamagedFileException damage() {
        return new DamagedFileException(path, "record " + expected + ", at byte " + offset + ", cannot be read");
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private Frame.@Nullable Header header() throws IOException {
        byte[] bytes = new byte[Frame.Header.BYTES];
        file.seek(offset);
        return file.read(bytes) < bytes.length ? null : Frame.Header.parse(bytes);
    }

    private long end(Frame.Header header) {
        return offset + Frame.Header.BYTES + header.length();
    }
}
