package dev.carousel.cli;

import dev.carousel.server.ServerClient;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --home} option, for every command that runs or manages a server. */
final class HomeOption {
    @Option(names = "--home", paramLabel = "DIR", description = "The server's folder. The default is ./home.")
    private Path folder = Path.of("home");

    Path folder() {
        return folder;
    }

    ServerClient server() {
        return new ServerClient(folder);
    }
}
