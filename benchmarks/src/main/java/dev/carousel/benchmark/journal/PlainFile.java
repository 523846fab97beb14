package dev.carousel.benchmark.journal;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A write and a sync, with no records and no checksums: about the best that a log of our own could do. */
final class PlainFile implements SyncedLog {
    private final Path file;
    private final FileOutputStream out;

    PlainFile(Path folder) throws IOException {
        file = folder.resolve("log");
        out = new FileOutputStream(file.toFile(), true);
    }

    @Override
    public void append(byte[] bytes) throws IOException {
        out.write(bytes);
        out.getFD().sync();
    }

    @Override
    public long readBack() throws IOException {
        return Files.copy(file, OutputStream.nullOutputStream());
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
