package dev.carousel.journal.file;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What one write added to a {@link Log}: some records, which stand or fall together.
 *
 * @param first the number of the first record
 */
public record Frame(long first, int count, byte[] content) {
    /** It has a checksum of its own, so that a wrong length is never believed. */
    record Header(long first, int count, int length, int checksum) {
        static final int BYTES = 24;

        static @Nullable Header parse(byte[] bytes) {
            ByteBuffer in = ByteBuffer.wrap(bytes);
            Header header = new Header(in.getLong(), in.getInt(), in.getInt(), in.getInt());
            return in.getInt() == Frame.checksum(bytes, BYTES - Integer.BYTES) ? header : null;
        }
    }

    /** The number of the record that follows its last. */
    public long end() {
        return first + count;
    }

    byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(Header.BYTES + content.length);
        out.putLong(first).putInt(count).putInt(content.length).putInt(checksum(content, content.length));
        return out.putInt(checksum(out.array(), out.position())).put(content).array();
    }

    static int checksum(byte[] bytes, int length) {
        CRC32C sum = new CRC32C();
        sum.update(bytes, 0, length);
        return (int) sum.getValue();
    }
}
