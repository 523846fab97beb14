package dev.carousel.journal.file;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Changes to folders that last through a power cut. */
public final class Folders {
    /** Writes a file's content, and leaves the stream open. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private static final int NUMBER_DIGITS = 16;

    private Folders() {}

    /** What a folder holds, by name. One that does not exist holds nothing. */
    public static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    public static Path numbered(Path folder, long number, String suffix) {
        return folder.resolve(String.format(Locale.ROOT, "%0" + NUMBER_DIGITS + "d%s", number, suffix));
    }

    /** The files that {@link #numbered} has named. */
    public static NavigableMap<Long, Path> listNumbered(Path folder, String suffix) throws IOException {
        NavigableMap<Long, Path> files = new TreeMap<>();
        for (Path file : list(folder)) {
            String name = String.valueOf(file.getFileName());
            if (name.matches("\\d{" + NUMBER_DIGITS + "}\\Q" + suffix + "\\E")) {
                files.put(Long.parseLong(name.substring(0, NUMBER_DIGITS)), file);
            }
        }
        return files;
    }

    /** Moves a file or a folder in one step. */
    public static void move(Path from, Path to) throws IOException {
        create(parent(to));
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        sync(parent(to));
    }

    /** Deletes a folder with all that it holds, if it exists. */
    public static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> all = Files.walk(folder)) {
                for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    /** Leaves the old content or the new, never a mixture. */
    static void replace(Path file, Content content) throws IOException {
        create(parent(file));
        // One name for each kind of file, so that kills leave no growing heap of drafts.
        Path draft = file.resolveSibling(
                ".draft-" + String.valueOf(file.getFileName()).replaceAll("\\d", ""));
        try {
            try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
                content.writeTo(buffered);
                buffered.flush();
                out.getFD().sync();
            }
            move(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void create(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            create(parent(folder));
            Files.createDirectories(folder);
            sync(parent(folder));
        }
    }

    /** Windows cannot open a folder, and has no need to. */
    private static void sync(Path folder) throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel entries = FileChannel.open(folder)) {
                Interrupts.putOff(() -> entries.force(true));
            }
        }
    }

    private static Path parent(Path path) {
        return Objects.requireNonNull(path.toAbsolutePath().getParent());
    }
}
