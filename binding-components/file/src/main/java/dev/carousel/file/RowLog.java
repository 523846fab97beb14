package dev.carousel.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.carousel.bus.Address;
import dev.carousel.bus.Batch;
import dev.carousel.bus.UnavailableException;
import dev.carousel.bus.binding.Format;
import dev.carousel.event.JsonEvents;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** A file of rows, one to a line. It is opened for each batch, so it can be rotated by moving it away. */
final class RowLog {
    private final Fence fence;
    private final Path path;

    RowLog(Fence fence, Path path) {
        this.fence = fence;
        this.path = path;
    }

    /** Makes the file if it is missing, so that it can be watched, and so that a bad path fails the deployment. */
    synchronized void create() throws IOException {
        open().close();
    }

    /** Puts all the rows on disk, or none. */
    synchronized void append(Batch.Rows rows, Address to) {
        ByteBuffer lines = UTF_8.encode(lines(rows, to));
        try (FileChannel file = open()) {
            long before = file.size();
            try {
                while (lines.hasRemaining()) {
                    file.write(lines);
                }
                file.force(false);
            } catch (IOException e) {
                file.truncate(before);
                throw e;
            }
        } catch (IOException e) {
            throw new UnavailableException("cannot write to file:" + path + ": " + Fence.describe(e), e);
        }
    }

    private FileChannel open() throws IOException {
        return FileChannel.open(fence.file(path), CREATE, APPEND, LinkOption.NOFOLLOW_LINKS);
    }

    private static String lines(Batch.Rows rows, Address to) {
        Format format = Format.of(to);
        StringBuilder text = new StringBuilder();
        if (format == Format.JSON) {
            // Rows that came as a batch too, so that a log reads like the output of replay.
            rows.rows().forEach(row -> text.append(JsonEvents.write(row)).append('\n'));
        } else {
            rows.messages()
                    .forEach(message -> text.append(format.write(message, to)).append('\n'));
        }
        return text.toString();
    }
}
