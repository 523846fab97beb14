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
    private static final String EXTENSION = ".csv";

    private StartingTables() {}

    static List<Entry> read(Path folder, Ports ports, Instant start) {
        return SourceFiles.list(folder).stream()
                .map(file -> readTable(file, ports, start))
                .toList();
    }

    private static Entry readTable(Path file, Ports ports, Instant start) {
        String name = file.getFileName().toString();
        try {
            if (!name.toLowerCase(Locale.ROOT).endsWith(EXTENSION)) {
                throw new BadEventException("a table's rows belong in a file named NAME" + EXTENSION);
            }
            OperatorInfo table = ports.outsideTable(name.substring(0, name.length() - EXTENSION.length()));
            List<Event> rows = CsvEvents.read(table.schema(), Files.readAllBytes(file));
            return new Entry.TableChange(start, table.name(), List.of(), rows);
        } catch (BadEventException e) {
            throw new InvalidSourceException(Location.of(file.toString()), String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw SourceFiles.unreadable(file, e);
        }
    }
}
