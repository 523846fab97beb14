package dev.carousel.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.carousel.bus.DurableFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.UUID;

/**
 * Gives a dropped file its message id, from before it is sent until it has been moved. So a file that is found again
 * after a kill counts once, and one that somebody drops again, however like the first, counts again.
 */
record Tickets(Path folder) {
    String idOf(Arrivals.Version version) throws IOException {
        Path ticket = ticketOf(version);
        if (!Files.exists(ticket)) {
            DurableFiles.replace(ticket, ("file:" + UUID.randomUUID()).getBytes(UTF_8));
        }
        return Files.readString(ticket);
    }

    /** The file must have left its folder for good. */
    void discard(Arrivals.Version version) throws IOException {
        Files.deleteIfExists(ticketOf(version));
    }

    /** Of files that were moved just before a kill, or that somebody took back while they waited. */
    void discardAllBut(Collection<Arrivals.Version> present) throws IOException {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (DirectoryStream<Path> tickets = Files.newDirectoryStream(folder)) {
            for (Path ticket : tickets) {
                if (present.stream().map(this::ticketOf).noneMatch(ticket::equals)) {
                    Files.delete(ticket);
                }
            }
        }
    }

    private Path ticketOf(Arrivals.Version version) {
        String facts = version.file().getFileName() + "/" + version.size() + "/"
                + version.modified().toMillis();
        return folder.resolve(UUID.nameUUIDFromBytes(facts.getBytes(UTF_8)) + ".v1");
    }
}
