package dev.carousel.file;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells which files of a folder their writers have finished with. */
final class Arrivals {
    /** What editors, spreadsheets, browsers and copying tools call a file that they are still working on. */
    private static final Pattern UNFINISHED =
            Pattern.compile("(?is)(\\.|~\\$).*|.*(~|\\.(tmp|part|partial|filepart|crdownload))");

    private final Duration settle;
    private Map<Version, Long> firstSeen = Map.of();

    /** A file as it stood at one time. */
    record Version(Path file, long size, FileTime modified) {}

    Arrivals(Duration settle) {
        this.settle = settle;
    }

    /**
     * The files that have been seen unchanged for the settling time, oldest first. A file's own time is no guide to
     * that, because a copy may keep its original's.
     *
     * @param now as {@link System#nanoTime} gives it
     */
    List<Version> settled(Path folder, long now) throws IOException {
        Map<Version, Long> present = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                versionOf(file).ifPresent(version -> present.put(version, firstSeen.getOrDefault(version, now)));
            }
        }
        firstSeen = present;
        return present.entrySet().stream()
                .filter(seen -> now - seen.getValue() >= settle.toNanos())
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing(Version::modified).thenComparing(Version::file))
                .toList();
    }

    /** All that the last look found, settled or not. */
    Set<Version> present() {
        return firstSeen.keySet();
    }

    /** Empty for what is not to be read. That includes an empty file, whose writer may have yet to begin. */
    static Optional<Version> versionOf(Path file) throws IOException {
        if (UNFINISHED.matcher(file.getFileName().toString()).matches()) {
            return Optional.empty();
        }
        try {
            var facts = Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return facts.isRegularFile() && facts.size() > 0
                    ? Optional.of(new Version(file, facts.size(), facts.lastModifiedTime()))
                    : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }
}
