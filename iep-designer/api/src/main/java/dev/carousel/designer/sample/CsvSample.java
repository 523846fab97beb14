package dev.carousel.designer.sample;

import dev.carousel.designer.sample.Sample.Field;
import dev.carousel.designer.sample.Sample.Message;
import dev.carousel.designer.sample.Sample.Spelling;
import dev.carousel.event.BadEventException;
import dev.carousel.event.Column;
import dev.carousel.event.CsvRows;
import dev.carousel.source.InvalidSourceException;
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
            while (next(rows, headerLine)) {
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

    /** A title, a comment or a code fence is taken for the header, and shows only when a row does not fit under it. */
    private static boolean next(CsvRows rows, long headerLine) {
        List<String> header = rows.header();
        try {
            if (!rows.next()) {
                return false;
            }
        } catch (BadEventException e) {
            throw header.size() == 1 && !Column.isName(header.get(0)) ? noHeader(headerLine) : e;
        }
        // One column with no heading is common: it numbers the rows.
        long unheaded = IntStream.range(0, header.size())
                .filter(cell -> header.get(cell).isEmpty() && rows.cell(cell) != null)
                .count();
        if (unheaded > 1) {
            throw noHeader(headerLine);
        }
        return true;
    }

    private static InvalidSourceException noHeader(long line) {
        return Sample.mistake(
                line,
                0,
                "this line neither starts JSON or XML, nor names the columns below it; remove any title, comment or"
                        + " code fence");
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
