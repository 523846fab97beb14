package dev.carousel.iepse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

/** Makes the system refuse this process's writes past a place in any file, even halfway, as a full disk does. */
final class FullDisk implements AutoCloseable {
    FullDisk(long bytes) throws IOException, InterruptedException {
        limit(Long.toString(bytes));
    }

    @Override
    public void close() throws IOException, InterruptedException {
        limit("unlimited");
    }

    private static void limit(String bytes) throws IOException, InterruptedException {
        String self = Long.toString(ProcessHandle.current().pid());
        assertThat(new ProcessBuilder("prlimit", "--pid", self, "--fsize=" + bytes + ":")
                        .start()
                        .waitFor())
                .isZero();
    }
}
