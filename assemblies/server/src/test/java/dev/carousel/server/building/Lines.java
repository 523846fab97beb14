package dev.carousel.server.building;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** What the other end of a connection has said, line by line. */
final class Lines {
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();

    Lines(InputStream in) {
        BufferedReader reader = new BufferedReader(new InputStreamReader(in, UTF_8));
        Thread thread = new Thread(() -> reader.lines().forEach(lines::add));
        // Closing the connection is how it ends.
        thread.setUncaughtExceptionHandler((ended, cause) -> {});
        thread.start();
    }

    String next() throws InterruptedException {
        String line = lines.poll(30, TimeUnit.SECONDS);
        assertThat(line).as("the next line").isNotNull();
        return line;
    }
}
