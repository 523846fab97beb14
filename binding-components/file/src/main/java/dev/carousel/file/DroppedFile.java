package dev.carousel.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.carousel.bus.Port;
import dev.carousel.bus.binding.Format;
import dev.carousel.event.BadEventException;
import dev.carousel.event.CsvEvents;
import dev.carousel.event.Event;
import dev.carousel.event.JsonEvents;
import dev.carousel.text.JsonFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The content of a file from a drop folder. The end of its name tells its format, unless the route does. */
record DroppedFile(String extension, byte[] content) {
    static final int MAX_EVENTS = 1_000_000;

    private static final int MAX_BYTES = 32 << 20;
    private static final JsonFactory JSON = new JsonFactory();

    /** @throws BadEventException if it is too large or cannot be read */
    static DroppedFile load(Path file, Optional<String> format) throws NoSuchFileException {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        try (var content = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            if (Files.size(file) > MAX_BYTES) {
                throw new BadEventException("the file is over the limit of " + (MAX_BYTES >> 20) + " MiB; split it");
            }
            return new DroppedFile(
                    format.orElse(name.substring(name.lastIndexOf('.') + 1)), content.readNBytes(MAX_BYTES));
        } catch (NoSuchFileException e) {
            throw e;
        } catch (IOException e) {
            throw new BadEventException("cannot be read: " + Fence.describe(e));
        }
    }

    /** @throws BadEventException if any part of it does not fit the port */
    List<Event> read(Port port) {
        return switch (extension) {
            case "json" -> Format.JSON.read(port, content);
            case "jsonl", "ndjson" -> readJsonLines(port);
            case "xml" -> Format.XML.read(port, content);
            case "csv", "tsv" -> readCsv(port);
            default -> throw new BadEventException("the name must end in .json, .jsonl, .ndjson, .xml, .csv or .tsv");
        };
    }

    private List<Event> readCsv(Port port) {
        // A line may be two bytes long, so the size alone would let the events fill the heap before they are counted.
        if (IntStream.range(0, content.length).filter(i -> content[i] == '\n').count() > MAX_EVENTS + 1) {
            throw new BadEventException("the file is over the limit of " + MAX_EVENTS + " lines; split it");
        }
        return CsvEvents.read(port.schema(), content);
    }

    private List<Event> readJsonLines(Port port) {
        List<Event> events = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(content)) {
            while (parser.nextToken() != null) {
                int line = parser.currentTokenLocation().getLineNr();
                try {
                    events.add(JsonEvents.readObject(port.schema(), parser));
                } catch (BadEventException e) {
                    throw e.in("line " + line);
                }
            }
            return events;
        } catch (JsonProcessingException e) {
            String where =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ";
            throw new BadEventException(where + "not valid JSON: " + JsonFailure.reason(e));
        } catch (IOException e) {
            throw new BadEventException("not valid JSON: " + e.getMessage());
        }
    }
}
