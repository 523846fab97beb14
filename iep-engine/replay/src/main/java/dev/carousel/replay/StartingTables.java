package dev.carousel.replay;

import dev.carousel.engine.host.OperatorInfo;
import dev.carousel.event.BadEventException;
import dev.carousel.event.CsvEvents;
import dev.carousel.event.Event;
import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** The rows with which a graph's outside tables start: a folder with NAME.csv for each. */
final class StartingTables {
    static final String EXTENSION = ".csv";

    private StartingTables() {}

    static List<Entry> read(Path folder, Ports ports, Instant start) {
        return SourceFiles.list(folder).stream()
                .map(file -> readTable(file, ports, start))
                .toList();
    }

    /** @param file what to call it in messages */
    static Entry read(String file, String name, byte[] csv, Ports ports, Instant start) {
        try {
            OperatorInfo table = ports.outsideTable(name);
            List<Event> rows = CsvEvents.read(table.schema(), csv);
            return new Entry.TableChange(start, table.name(), List.of(), rows);
        } catch (BadEventException e) {
            throw new InvalidSourceException(Location.of(file), String.valueOf(e.getMessage()));
        }
    }

    private static Entry readTable(Path file, Ports ports, Instant start) {
        String name = file.getFileName().toString();
        if (!name.toLowerCase(Locale.ROOT).endsWith(EXTENSION)) {
            throw new InvalidSourceException(
                    Location.of(file.toString()), "a table's rows belong in a file named NAME" + EXTENSION);
        }
        try {
            String table = name.substring(0, name.length() - EXTENSION.length());
            return read(file.toString(), table, Files.readAllBytes(file), ports, start);
        } catch (IOException e) {
            throw SourceFiles.unreadable(file, e);
        }
    }
}
