package dev.carousel.replay;

import dev.carousel.engine.Graph;
import dev.carousel.event.BadEventException;
import dev.carousel.event.ColumnType;
import dev.carousel.event.CsvRows;
import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Location;
import dev.carousel.source.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file of what reached a graph, as JSON Lines or CSV. It is read a line at a time, so it may be of any size, or a
 * pipe. A mistake is an {@link InvalidSourceException} that names its line.
 */
public final class Recording implements AutoCloseable {
    private static final Pattern JSON_START = Pattern.compile("[^!-~]*+[{\\[]");
    private static final int PEEKED_BYTES = 256;

    private final String file;
    private final long size;
    private final BoundedInputStream content;
    private final EntryReader reader;
    private final Consumer<Problem> warnings;
    private Instant last = Instant.MIN;

    Recording(Path file, Ports ports, Consumer<Problem> warnings) {
        this(file.toString(), SourceFiles.open(file), file.toFile().length(), ports, warnings);
    }

    /** @param size 0 if it is not known */
    private Recording(String file, InputStream stream, long size, Ports ports, Consumer<Problem> warnings) {
        this.file = file;
        this.size = size;
        this.warnings = warnings;
        try {
            this.content = BoundedInputStream.builder().setInputStream(stream).get();
            this.reader = isJson(stream)
                    ? new JsonEntries(new JsonLines(content), ports)
                    : new CsvEntries(
                            new CsvRows(content),
                            ports,
                            doubt -> warnings.accept(Problem.warning(Location.of(file), null, doubt)));
        } catch (IOException e) {
            IOUtils.closeQuietly(stream);
            throw SourceFiles.unreadable(file, e);
        }
    }

    /** @param warnings told of what is allowed but likely wrong */
    public static Recording open(Path file, Graph graph, Consumer<Problem> warnings) {
        return new Recording(file, Ports.of(graph), warnings);
    }

    /** @param name what to call it in messages */
    public static Recording of(String name, byte[] content, Graph graph, Consumer<Problem> warnings) {
        return new Recording(name, new ByteArrayInputStream(content), content.length, Ports.of(graph), warnings);
    }

    /** The next line, or null at the end. Times never go back. */
    public @Nullable Entry next() {
        try {
            Entry entry = reader.next();
            if (entry != null) {
                checkOrder(entry.at());
            }
            return entry;
        } catch (BadEventException e) {
            throw mistake(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw SourceFiles.unreadable(file, e);
        }
    }

    /** That of the line that was read last. */
    public Instant time() {
        return last;
    }

    /** How much of the file has been read, from 0 to 1, if its size is known. */
    public OptionalDouble progress() {
        return size == 0 ? OptionalDouble.empty() : OptionalDouble.of(Math.min(1, (double) content.getCount() / size));
    }

    @Override
    public void close() {
        try {
            content.close();
        } catch (IOException e) {
            throw SourceFiles.unreadable(file, e);
        }
    }

    void warn(Problem doubt) {
        warnings.accept(doubt);
    }

    /** A mistake in the line that was read last. */
    InvalidSourceException mistake(String message) {
        return new InvalidSourceException(SourceFiles.location(file, reader.line()), message);
    }

    private void checkOrder(Instant at) {
        if (at.isBefore(last)) {
            throw new BadEventException("the time goes back, from " + ColumnType.TIMESTAMP.format(last) + " to "
                    + ColumnType.TIMESTAMP.format(at) + "; sort the recording by at");
        }
        last = at;
    }

    /** A pipe has no extension, so the content decides. */
    private boolean isJson(InputStream stream) throws IOException {
        if (file.toLowerCase(Locale.ROOT).endsWith(".jsonl")) {
            return true;
        }
        stream.mark(PEEKED_BYTES);
        String start = new String(stream.readNBytes(PEEKED_BYTES), StandardCharsets.ISO_8859_1);
        stream.reset();
        return JSON_START.matcher(start).lookingAt();
    }
}
