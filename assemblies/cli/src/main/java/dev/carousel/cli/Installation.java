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
