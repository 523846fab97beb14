package dev.carousel.designer.sample;

import dev.carousel.designer.sample.Sample.Field;
import dev.carousel.designer.sample.Sample.Message;
import dev.carousel.designer.sample.Sample.Spelling;
import dev.carousel.event.BadEventException;
import dev.carousel.event.CsvRows;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a table with a header, which may be a recording. */
final class CsvSample {
    private static final String AT = "at";
    private static final String INPUT = "input";

    private CsvSample() {}

    static Sample read(byte[] text) throws IOException {
        CsvRows rows = new CsvRows(new ByteArrayInputStream(text));
        Sample sample = new Sample();
        try {
            List<String> header = rows.header();
            boolean recording = header.stream().anyMatch(AT::equalsIgnoreCase);
            long headerLine = rows.line();
            while (rows.next()) {
                add(new Message(rows.line(), fields(rows, true)), recording, sample);
            }
            if (sample.messages.isEmpty()) {
                add(new Message(headerLine, fields(rows, false)), recording, sample);
            }
            return sample;
        } catch (BadEventException e) {
            throw Sample.mistake(rows.line(), 0, String.valueOf(e.getMessage()));
        }
    }

    private static List<Field> fields(CsvRows rows, boolean withValues) {
        Spelling spelling = rows.hasDecimalCommas() ? Spelling.BARE_WITH_COMMAS : Spelling.BARE;
        return IntStream.range(0, rows.header().size())
                .mapToObj(cell -> new Field(rows.header().get(cell), withValues ? rows.cell(cell) : null, spelling))
                // Spreadsheets save empty columns beside a table.
                .filter(field -> !field.name().isEmpty() || field.text() != null)
                .toList();
    }

    private static void add(Message row, boolean recording, Sample sample) {
        if (!recording) {
            sample.messages.add(row);
            return;
        }
        sample.notes.add(
                "This is a recording, whose headings at and input say when and where an event arrives. They are no columns.");
        String input = row.fields().stream()
                .filter(field -> field.name().equalsIgnoreCase(INPUT))
                .findFirst()
                .map(Field::text)
                .orElse(null);
        // Where the fields of several inputs stand side by side, only a value shows which of them this one has.
        List<Field> own = row.fields().stream()
                .filter(field ->
                        !field.name().equalsIgnoreCase(AT) && !field.name().equalsIgnoreCase(INPUT))
                .filter(field -> input == null || field.text() != null)
                .toList();
        boolean onlyMovesClock = own.stream().allMatch(field -> field.text() == null)
                && row.fields().stream().anyMatch(field -> field.text() != null);
        if (!onlyMovesClock) {
            sample.addRecorded(input, new Message(row.line(), own));
        }
    }
}
