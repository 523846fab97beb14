package dev.carousel.designer.sample;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.carousel.designer.sample.Sample.Field;
import dev.carousel.designer.sample.Sample.Message;
import dev.carousel.designer.sample.Sample.Spelling;
import dev.carousel.text.JsonFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an object, an array of them, or JSON Lines, which may be those of a recording. */
final class JsonSample {
    /** As deep as an input reads. */
    private static final int MAX_DEPTH = 64;

    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();

    /** @param data the fields of the object that it has under {@code data}, if any */
    private record JsonObject(
            long line, List<Field> fields, @Nullable List<Field> data) {
        Optional<String> text(String key) {
            return fields.stream()
                    .filter(field -> field.name().equalsIgnoreCase(key))
                    .flatMap(field -> Stream.ofNullable(field.text()))
                    .findFirst();
        }
    }

    private JsonSample() {}

    static Sample read(byte[] text) throws IOException {
        List<JsonObject> objects = objects(text);
        boolean recording =
                objects.stream().allMatch(object -> object.text("at").isPresent())
                        && objects.stream().anyMatch(object -> object.data() != null);
        Sample sample = new Sample();
        for (JsonObject object : objects) {
            List<Field> data = object.data();
            if (!recording) {
                sample.messages.add(new Message(object.line(), object.fields()));
            } else if (data != null) {
                sample.notes.add("This is a recording, so the columns are the fields under data.");
                sample.addRecorded(object.text("input").orElse(null), new Message(object.line(), data));
            }
        }
        return sample;
    }

    private static List<JsonObject> objects(byte[] text) throws IOException {
        List<JsonObject> objects = new ArrayList<>();
        JsonParser parser = JSON.createParser(text);
        try (parser) {
            while (parser.nextToken() != null) {
                if (parser.currentToken() == JsonToken.START_ARRAY) {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        objects.add(object(parser));
                    }
                } else {
                    objects.add(object(parser));
                }
            }
            return objects;
        } catch (JsonProcessingException e) {
            JsonLocation place = Objects.requireNonNullElse(e.getLocation(), parser.currentTokenLocation());
            throw Sample.mistake(place.getLineNr(), place.getColumnNr(), "not valid JSON: " + JsonFailure.reason(e));
        }
    }

    private static JsonObject object(JsonParser parser) throws IOException {
        JsonLocation start = parser.currentTokenLocation();
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw Sample.mistake(start.getLineNr(), start.getColumnNr(), "an event is a JSON object of column values");
        }
        List<Field> fields = new ArrayList<>();
        List<Field> data = null;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            if (value == JsonToken.START_OBJECT && name.equalsIgnoreCase("data")) {
                data = object(parser).fields();
            }
            parser.skipChildren();
            fields.add(
                    value.isStructStart()
                            ? new Field(name, null, Spelling.NESTED)
                            : new Field(
                                    name,
                                    value == JsonToken.VALUE_NULL ? null : parser.getText(),
                                    value == JsonToken.VALUE_STRING ? Spelling.QUOTED : Spelling.LITERAL));
        }
        return new JsonObject(start.getLineNr(), fields, data);
    }
}
