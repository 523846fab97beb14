package dev.carousel.event;

import dev.carousel.text.CsvLine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Events as the rows of a CSV file. The header names the fields, and an empty cell is NULL. */
public final class CsvEvents {
    private static final Pattern FORMULA = Pattern.compile("[=+\\-@\t\r]");

    private final Schema schema;
    private final CsvRows rows;

    /** For each column of the schema, the cell that holds it, or -1. */
    private final int[] cells;

    /**
     * @param fields the name of the field in each cell, which is usually the header
     * @throws BadEventException if a field is named twice
     */
    public CsvEvents(Schema schema, CsvRows rows, List<String> fields) {
        this.schema = schema;
        this.rows = rows;
        this.cells = new int[schema.size()];
        Arrays.fill(cells, -1);
        for (int cell = 0; cell < fields.size(); cell++) {
            int position = schema.indexOf(fields.get(cell));
            if (position >= 0 && cells[position] >= 0) {
                throw new BadEventException("the header names " + fields.get(cell) + " twice");
            }
            if (position >= 0) {
                cells[position] = cell;
            }
        }
    }

    /**
     * Reads a whole file.
     *
     * @throws BadEventException if any part of it does not fit; the message names the line
     */
    public static List<Event> read(Schema schema, byte[] file) {
        CsvRows rows;
        try {
            rows = new CsvRows(new ByteArrayInputStream(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try {
            CsvEvents reader = new CsvEvents(schema, rows, rows.header());
            reader.checkHeader();
            List<Event> events = new ArrayList<>();
            while (rows.next()) {
                events.add(reader.event());
            }
            return events;
        } catch (BadEventException e) {
            throw e.in("line " + rows.line());
        }
    }

    /** The header for {@link #write}, without a line break. */
    public static String header(Schema schema) {
        return CsvLine.of(schema.names().stream().map(CsvEvents::asText).toList(), ',');
    }

    /** An event as one row, without a line break. Text that a spreadsheet would run as a formula gets a ' in front. */
    public static String write(Event event) {
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < event.schema().size(); i++) {
            Object value = event.get(i);
            if (value instanceof String text) {
                cells.add(asText(text));
            } else {
                cells.add(value == null ? "" : event.schema().column(i).type().format(value));
            }
        }
        return CsvLine.of(cells, ',');
    }

    /** @throws BadEventException if the header lacks a required column, or has none of the schema's */
    public void checkHeader() {
        List<Column> absent = absentColumns();
        List<String> needed = absent.stream()
                .filter(column -> column.required() || absent.size() == schema.size())
                .map(Column::name)
                .toList();
        if (!needed.isEmpty()) {
            throw new BadEventException("the header has no column " + String.join(" or ", needed) + "; it has "
                    + String.join(", ", rows.header()));
        }
    }

    /** The columns that the header does not name. */
    public List<Column> absentColumns() {
        return schema.columns().stream()
                .filter(column -> cells[schema.indexOf(column.name())] < 0)
                .toList();
    }

    /** The event in the row at which the cursor stands. */
    public Event event() {
        EventBuilder event = schema.newEvent();
        for (int position = 0; position < cells.length; position++) {
            if (cells[position] >= 0) {
                String text = rows.cell(cells[position]);
                event.set(position, text != null && takesDecimalComma(position) ? text.replace(',', '.') : text);
            }
        }
        return event.build();
    }

    private boolean takesDecimalComma(int position) {
        ColumnType type = schema.column(position).type();
        return rows.hasDecimalCommas() && (type == ColumnType.DOUBLE || type == ColumnType.DECIMAL);
    }

    private static String asText(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }
}
