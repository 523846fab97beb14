package dev.carousel.journal.file;

import java.nio.ByteBuffer;

/**
 * What one write added to a {@link Log}: some records, which stand or fall together.
 *
 * @param first the number of the first record
 */
public record Frame(long first, int count, byte[] content) {
    /** The number of the record that follows its last. */
    public long end() {
        return first + count;
    }

    static Frame from(ByteBuffer in) {
        Frame frame = new Frame(in.getLong(), in.getInt(), new byte[in.remaining()]);
        in.get(frame.content);
        return frame;
    }

    byte[] toBytes() {
        return ByteBuffer.allocate(Long.BYTES + Integer.BYTES + content.length)
                .putLong(first)
                .putInt(count)
                .put(content)
                .array();
    }
}
