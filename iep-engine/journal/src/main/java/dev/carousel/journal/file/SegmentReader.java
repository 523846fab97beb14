package dev.carousel.journal.file;

import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.activemq.store.kahadb.disk.journal.DataFile;
import org.apache.activemq.store.kahadb.disk.journal.Journal;
import org.apache.activemq.store.kahadb.disk.journal.Location;
import org.apache.activemq.util.ByteSequence;
import org.apache.activemq.util.RecoverableRandomAccessFile;
import org.jspecify.annotations.Nullable;

/** Reads one file of a log as far as its first fault, where KahaDB alone would skip that and go on. */
final class SegmentReader implements Closeable {
    private final Path path;
    private final Journal journal;
    private final DataFile file;
    private final boolean faultless;
    private @Nullable Location last;
    private long expected;

    SegmentReader(Path path, long first) throws IOException {
        this.path = path;
        this.expected = first;
        this.file = new ReadOnlyFile(path.toFile());
        this.journal = Segments.journalOf(path);
        long size = Files.size(path);
        if (size > 0) {
            journal.setDataFileFactory((unusedFile, unusedId) -> file);
            journal.start();
        }
        if (!file.getCorruptedBlocks().isEmpty()) {
            file.setLength((int) file.getCorruptedBlocks().getHead().getFirst());
        }
        faultless = size > 0 && size <= file.getLength() + Journal.EOF_RECORD.length;
    }

    /** Where the next frame begins. */
    long offset() {
        return last == null ? 0 : last.getOffset() + last.getSize();
    }

    /** The number of the next record. */
    long expected() {
        return expected;
    }

    /** The frame that holds this record, or null if the sound frames that the file had when it was opened end sooner. */
    @Nullable
    Frame skipTo(long record) throws IOException {
        Frame frame = next();
        while (frame != null && frame.end() <= record) {
            frame = next();
        }
        return frame;
    }

    /** The next frame, or null. It trusts what was appended since the opening. So ask only for a finished write. */
    @Nullable
    Frame nextWritten() throws IOException {
        if (faultless && offset() >= file.getLength()) {
            file.setLength((int) file.getFile().length() - Journal.EOF_RECORD.length);
        }
        return next();
    }

    /**
     * Whether another write follows the one that could not be read. Each frame is synced before the next is written, so
     * only the last can have been torn by a crash.
     */
    boolean continuesPastFault() throws IOException {
        try (InputStream in = new FileInputStream(path.toFile())) {
            in.skipNBytes(offset());
            ByteSequence rest = new ByteSequence(in.readAllBytes());
            return rest.indexOf(new ByteSequence(Journal.BATCH_CONTROL_RECORD_HEADER), 1) >= 0;
        }
    }

    DamagedFileException damage() {
        return new DamagedFileException(path, "record " + expected + ", at byte " + offset() + ", cannot be read");
    }

    @Override
    public void close() throws IOException {
        Interrupts.putOff(journal::close);
    }

    private @Nullable Frame next() throws IOException {
        if (offset() >= file.getLength()) {
            return null;
        }
        Location place = journal.getNextLocation(last);
        if (place == null) {
            return null;
        }
        ByteSequence bytes = journal.read(place);
        Frame frame = Frame.from(ByteBuffer.wrap(bytes.data, bytes.offset, bytes.length));
        if (frame.first() != expected) {
            throw damage();
        }
        last = place;
        expected = frame.end();
        return frame;
    }

    /** KahaDB opens every file for writing, and so would make one anew that has just been dropped. */
    private static final class ReadOnlyFile extends DataFile {
        ReadOnlyFile(File file) {
            super(file, Segments.FILE_ID);
        }

        @Override
        public synchronized RecoverableRandomAccessFile openRandomAccessFile() throws IOException {
            return new RecoverableRandomAccessFile(file, "r");
        }

        @Override
        public synchronized RecoverableRandomAccessFile appendRandomAccessFile() throws IOException {
            throw new IOException(file + " is gone");
        }
    }
}
