package dev.carousel.event;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the rows of a CSV file, as spreadsheets save them. The header shows whether the separator is a comma, a
 * semicolon or a tab. Blank rows are skipped. A {@link BadEventException} concerns the row at {@link #line}.
 */
public final class CsvRows {
    private static final int MAX_HEADER_BYTES = 64 << 10;
    private static final int MAX_CELL_LENGTH = 4 << 20;
    private static final char UNDECODED = '\uFFFD';

    /** @param spaced whether a space follows each separator, as when people type the file */
    private record Dialect(char separator, boolean spaced) {
        CsvReader.CsvReaderBuilder reader() {
            return CsvReader.builder()
                    .fieldSeparator(separator)
                    .trimWhitespacesAroundQuotes(spaced)
                    .detectBomHeader(true)
                    .skipEmptyLines(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .maxBufferSize(MAX_CELL_LENGTH);
        }
    }

    private final Dialect dialect;
    private final Iterator<CsvRecord> records;
    private List<String> header = List.of();
    private CsvRecord row = CsvReader.builder().skipEmptyLines(false).ofSingleCsvRecord("\n");
    private boolean started;
    private long line = 1;

    /** The caller closes the stream. */
    public CsvRows(InputStream content) throws IOException {
        InputStream buffered = new BufferedInputStream(content);
        buffered.mark(MAX_HEADER_BYTES);
        dialect = dialectOf(buffered.readNBytes(MAX_HEADER_BYTES));
        buffered.reset();
        records =
                dialect.reader().allowUnclosedQuote(false).ofCsvRecord(buffered).iterator();
    }

    /** The names of the columns, without spaces around them. */
    public List<String> header() {
        while (header.isEmpty()) {
            if (!advance()) {
                throw new BadEventException("the file is empty; it needs a header row that names the columns");
            }
            // Excel's hint, "sep=;", may come first.
            if (!row.getField(0).startsWith("sep=")) {
                header = row.getFields().stream().map(String::strip).toList();
            }
        }
        return header;
    }

    /** Moves to the next row below the header, if there is one. */
    public boolean next() {
        int width = header().size();
        if (!advance()) {
            return false;
        }
        for (int i = width; i < row.getFieldCount(); i++) {
            if (!row.getField(i).isBlank()) {
                throw new BadEventException("this row has " + row.getFieldCount() + " cells, but the header has "
                        + width + "; put a value that holds '" + dialect.separator() + "' in double quotes");
            }
        }
        return true;
    }

    /** The text of a cell of this row; null if it is empty, or the row ends before it. */
    public @Nullable String cell(int column) {
        if (column >= row.getFieldCount()) {
            return null;
        }
        String text = dialect.spaced() ? row.getField(column).stripLeading() : row.getField(column);
        return text.isEmpty() ? null : text;
    }

    /** The line on which this row starts. */
    public long line() {
        return line;
    }

    public char separator() {
        return dialect.separator();
    }

    /** Spreadsheets separate with semicolons where the comma is the decimal mark. */
    public boolean hasDecimalCommas() {
        return dialect.separator() == ';';
    }

    private boolean advance() {
        try {
            while (records.hasNext()) {
                row = records.next();
                line = row.getStartingLineNumber();
                started = true;
                if (!isBlank(row)) {
                    checkEncoding();
                    return true;
                }
            }
            return false;
        } catch (CsvParseException e) {
            line += started ? String.join(",", row.getFields()).split("\r\n|[\r\n]", -1).length : 0;
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new BadEventException("not valid CSV; check this row's double quotes (" + cause.getMessage() + ")");
        }
    }

    private void checkEncoding() {
        for (int i = 0; i < row.getFieldCount(); i++) {
            if (row.getField(i).indexOf(UNDECODED) >= 0) {
                throw new BadEventException("cell " + (i + 1) + " is not UTF-8 text; save the file as CSV UTF-8");
            }
        }
    }

    private static boolean isBlank(CsvRecord record) {
        for (int i = 0; i < record.getFieldCount(); i++) {
            if (!record.getField(i).isBlank()) {
                return false;
            }
        }
        return true;
    }

    /** The separator is the one that splits the first row into most cells. */
    private static Dialect dialectOf(byte[] start) {
        Dialect best = new Dialect(',', false);
        int mostCells = 1;
        for (char separator : new char[] {',', ';', '\t'}) {
            List<String> cells = new Dialect(separator, false)
                            .reader()
                            .allowExtraCharsAfterClosingQuote(true)
                            .ofCsvRecord(new ByteArrayInputStream(start))
                            .stream()
                            .filter(record -> !isBlank(record))
                            .findFirst()
                            .map(CsvRecord::getFields)
                            .orElse(List.of());
            if (cells.size() > mostCells) {
                mostCells = cells.size();
                best = new Dialect(separator, cells.stream().skip(1).allMatch(cell -> cell.startsWith(" ")));
            }
        }
        return best;
    }
}
