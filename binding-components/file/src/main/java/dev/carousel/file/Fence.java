package dev.carousel.file;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Keeps routes inside one folder. That folder may itself be a link, but no link below it is followed. */
record Fence(Path root) {
    /** @throws IllegalArgumentException quoting the rule, if the text could lead anywhere but down */
    static Path relative(String text, String rule) {
        Path path = Path.of(text).normalize();
        if (path.isAbsolute() || path.startsWith("..") || path.toString().isEmpty() || text.matches(".*[\\\\:].*")) {
            throw new IllegalArgumentException("'" + text + "' cannot be used: " + rule);
        }
        return path;
    }

    /** Says what went wrong, which the commonest file errors leave to their class. */
    static String describe(IOException failure) {
        return failure.getMessage() + (failure instanceof AccessDeniedException ? ": permission denied" : "");
    }

    /** A folder below the root, made if it is missing. */
    Path folder(Path relative) throws IOException {
        Path folder = Files.isDirectory(root) ? root : Files.createDirectories(root);
        for (Path name : relative) {
            folder = folder.resolve(name);
            if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
                Files.createDirectories(folder);
            } else if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                throw new IOException(folder + " must be a folder, not a file or a link");
            }
        }
        return folder;
    }

    /** The place of a file below the root, with its folders made. */
    Path file(Path relative) throws IOException {
        Path parent = relative.getParent();
        Path file = folder(parent == null ? Path.of(".") : parent).resolve(relative.getFileName());
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(file.normalize() + " must be a file, not a folder or a link");
        }
        return file.normalize();
    }
}
