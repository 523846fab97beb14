package dev.carousel.designer.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.carousel.designer.api.ColumnView;
import dev.carousel.designer.sample.Sample.Field;
import dev.carousel.designer.sample.Sample.Message;
import dev.carousel.event.Column;
import dev.carousel.source.InvalidSourceException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The columns with which an input would accept a sample.
 *
 * @param notes what was left out or guessed
 */
public record InferredColumns(List<ColumnView> columns, List<String> notes) {
    private static final int MAX_FIELDS = 1000;
    private static final Pattern START = Pattern.compile("[^!-~]*+([{\\[<])");

    /** @throws InvalidSourceException if no input would accept it */
    public static InferredColumns of(byte[] text) throws IOException {
        Sample sample = read(text);
        if (sample.messages.isEmpty()) {
            throw Sample.mistake(0, 0, "it holds no event");
        }
        Map<String, FieldSurvey> fields = survey(sample);
        for (Message message : sample.messages) {
            requireColumn(message, fields);
        }
        List<Column> columns = fields.values().stream()
                .flatMap(field -> field.column().stream())
                .toList();
        Stream<String> remarks = fields.values().stream().flatMap(field -> field.note().stream());
        return new InferredColumns(
                ColumnView.of(columns),
                Stream.concat(sample.notes.stream(), remarks).toList());
    }

    private static Sample read(byte[] text) throws IOException {
        Matcher start = START.matcher(new String(text, UTF_8).replaceFirst("^\uFEFF", ""));
        if (!start.lookingAt()) {
            return CsvSample.read(text);
        }
        return start.group(1).equals("<") ? XmlSample.read(text) : JsonSample.read(text);
    }

    /** By name in lower case, in the order of first appearance. */
    private static Map<String, FieldSurvey> survey(Sample sample) {
        Map<String, FieldSurvey> fields = new LinkedHashMap<>();
        for (Message message : sample.messages) {
            for (Field field : message.fields()) {
                fields.computeIfAbsent(key(field), key -> new FieldSurvey(field.name()))
                        .add(field, message);
                if (fields.size() > MAX_FIELDS) {
                    throw Sample.mistake(message.line(), 0, "it is over the limit of " + MAX_FIELDS + " fields");
                }
            }
        }
        return fields;
    }

    /** An input refuses an event that has none of its columns. */
    private static void requireColumn(Message message, Map<String, FieldSurvey> fields) {
        List<FieldSurvey> own = message.fields().stream()
                .flatMap(field -> Stream.ofNullable(fields.get(key(field))))
                .toList();
        if (own.stream().allMatch(field -> field.column().isEmpty())) {
            String example = own.stream()
                    .flatMap(field -> field.note().stream())
                    .findFirst()
                    .map(note -> ". " + note)
                    .orElse("");
            throw Sample.mistake(message.line(), 0, "this event has no field that can be a column" + example);
        }
    }

    private static String key(Field field) {
        return field.name().toLowerCase(Locale.ROOT);
    }
}
