package dev.carousel.replay;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.carousel.event.BadEventException;
import dev.carousel.text.JsonFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A cursor over a file of JSON objects. A {@link BadEventException} concerns the one at {@link #line}. */
final class JsonLines {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    interface ObjectReader<T> {
        /** Reads the object at whose start the parser stands, to its end. */
        T read(JsonParser parser) throws IOException;
    }

    private final JsonParser parser;
    private long line;

    /** The caller closes the stream. */
    JsonLines(InputStream content) throws IOException {
        this.parser = JSON.createParser(content);
    }

    /** The next object, or null at the end. */
    <T> @Nullable T next(ObjectReader<T> reader) throws IOException {
        boolean inObject = false;
        try {
            JsonToken start = parser.nextToken();
            if (start == null) {
                return null;
            }
            line = parser.currentTokenLocation().getLineNr();
            if (start != JsonToken.START_OBJECT) {
                throw new BadEventException("expected one JSON object on each line, with no array around them");
            }
            inObject = true;
            return reader.read(parser);
        } catch (JsonProcessingException e) {
            JsonLocation place = e.getLocation();
            if (!inObject && place != null) {
                line = place.getLineNr();
            }
            // A line that was cut short is noticed only on the next one.
            boolean cutShort = place != null && place.getLineNr() > line;
            throw new BadEventException("not valid JSON: " + (cutShort ? "the object does not end on its line: " : "")
                    + JsonFailure.reason(e));
        }
    }

    /** The line on which the current object starts. */
    long line() {
        return line;
    }

    /** The text of the value at which the parser stands. */
    static @Nullable String text(JsonParser parser) throws IOException {
        if (parser.currentToken().isStructStart()) {
            throw new BadEventException(parser.currentName() + ": expected a single value, not an object or an array");
        }
        return parser.currentToken() == JsonToken.VALUE_NULL ? null : parser.getText();
    }

    /** The value at which the parser stands, to be read once its schema is known. Numbers keep their spelling. */
    static byte[] copy(JsonParser parser) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator copy = JSON.createGenerator(bytes)) {
            while (true) {
                if (parser.currentToken().isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
                if (copy.getOutputContext().inRoot()) {
                    break;
                }
                parser.nextToken();
            }
        }
        return bytes.toByteArray();
    }
}
