package dev.carousel.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.carousel.bus.UnavailableException;
import dev.carousel.web.Call;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Cuts the bytes of a text/event-stream into events. */
final class EventParser {
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final StringBuilder data = new StringBuilder();
    private @Nullable String id;
    private String lastId;
    private boolean afterReturn;

    EventParser(String lastId) {
        this.lastId = lastId;
    }

    /** The id to resume from, or empty text. */
    String lastId() {
        return lastId;
    }

    /**
     * @param events takes the data of each whole event, with its id if it has one of its own
     * @throws UnavailableException at an event that is too large
     */
    void read(ByteBuffer bytes, BiConsumer<@Nullable String, byte[]> events) {
        while (bytes.hasRemaining()) {
            byte next = bytes.get();
            if (next != '\n' && next != '\r') {
                line.write(next);
            } else if (next == '\r' || !afterReturn) {
                take(line.toString(UTF_8).replaceFirst("^\uFEFF", ""), events);
                line.reset();
            }
            afterReturn = next == '\r';
        }
        if (line.size() + data.length() > Call.MAX_BODY_BYTES) {
            throw new UnavailableException("an event is over the limit of " + Call.MAX_BODY_BYTES + " bytes");
        }
    }

    private void take(String text, BiConsumer<@Nullable String, byte[]> events) {
        String[] field = text.split(": ?", 2);
        String value = field.length == 2 ? field[1] : "";
        if (field[0].equals("data")) {
            data.append(data.isEmpty() ? "" : "\n").append(value);
        } else if (field[0].equals("id")) {
            id = value;
        } else if (text.isEmpty()) {
            if (!data.isEmpty()) {
                events.accept(
                        id == null || id.isEmpty() ? null : id, data.toString().getBytes(UTF_8));
            }
            lastId = Objects.requireNonNullElse(id, lastId);
            id = null;
            data.setLength(0);
        }
    }
}
