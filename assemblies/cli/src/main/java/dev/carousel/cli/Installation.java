package dev.carousel.cli;

import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine.IVersionProvider;

/** What the launcher and the build say about this copy of Carousel. */
final class Installation implements IVersionProvider {
    /** The folder of sample assemblies, in a checkout or an unpacked archive. */
    static Path samples() {
        return Path.of(System.getProperty("carousel.root", "."), "samples");
    }

    /** The folder of Flink's jars, which the launcher names only for a command that asks for Flink. */
    static Path flink() {
        String folder = System.getProperty("carousel.flink");
        if (folder == null) {
            throw new CommandFailure("Flink is not on the class path; use the carousel launcher, which adds it");
        }
        return Path.of(folder);
    }

    /** Whether standard error is a terminal. */
    static boolean hasTerminal() {
        return Boolean.getBoolean("carousel.terminal");
    }

    @Override
    public String[] getVersion() {
        String version = Installation.class.getPackage().getImplementationVersion();
        return new String[] {"Carousel " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
}
