package dev.carousel.bus;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;

/** Small files that must be whole after a crash. */
public final class DurableFiles {
    private DurableFiles() {}

    /** Leaves the old content or the new, never a mixture. Only its owner can read the file. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path folder = Files.createDirectories(
                Objects.requireNonNull(file.toAbsolutePath().getParent()));
        // A temporary file is made for its owner alone.
        Path draft = Files.createTempFile(folder, ".", ".tmp");
        try {
            fillAndMove(draft, content, file);
        } finally {
            Files.deleteIfExists(draft);
        }
        syncFolder(folder);
    }

    /** As {@link #replace}, for a file that is the user's: it keeps its permissions, or gets those of any new file. */
    public static void rewrite(Path file, byte[] content) throws IOException {
        Path folder = Files.createDirectories(
                Objects.requireNonNull(file.toAbsolutePath().getParent()));
        Path draft = Files.createFile(folder.resolve("." + UUID.randomUUID() + ".tmp"));
        try {
            if (Files.exists(file) && isPosix(folder)) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
            }
            fillAndMove(draft, content, file);
        } finally {
            Files.deleteIfExists(draft);
        }
        syncFolder(folder);
    }

    /** A new name is safe only once its folder is synced. */
    public static void syncFolder(Path folder) throws IOException {
        // Windows cannot open a folder, and has no need to.
        if (isPosix(folder)) {
            try (FileChannel entries = FileChannel.open(folder)) {
                entries.force(true);
            }
        }
    }

    private static void fillAndMove(Path draft, byte[] content, Path file) throws IOException {
        Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static boolean isPosix(Path folder) {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
