package dev.carousel.designer.project;

import dev.carousel.bus.Host;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the designer finds its files.
 *
 * @param projects holds a folder for each project, and is made when the first is
 * @param samples holds the assemblies that a project can start from; null if there are none
 */
public record Workspace(Path projects, @Nullable Path samples) {
    /** The projects folder of a home, and no samples. */
    public static Workspace of(Host host) {
        return new Workspace(host.home().resolve("projects"), null);
    }
}
