package dev.carousel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void helpIsAResult() {
        Cli help = Cli.run("--help");

        assertThat(help.exitCode()).isZero();
        assertThat(help.out()).startsWith("Usage: carousel");
        assertThat(help.err()).isEmpty();
    }

    @Test
    void noCommandIsWrongUsage() {
        Cli bare = Cli.run();

        assertThat(bare.exitCode()).isEqualTo(2);
        assertThat(bare.out()).isEmpty();
        assertThat(bare.err()).contains("Commands:");
    }

    @Test
    void anUnknownOptionIsNamedRatherThanItsValue() {
        Cli unknown = Cli.run("demo", "--port", "0");

        assertThat(unknown.exitCode()).isEqualTo(2);
        assertThat(unknown.err()).startsWith("Unknown option: '--port'");
    }

    @Test
    void aMisspeltCommandGetsASuggestion() {
        Cli typo = Cli.run("helpé");

        assertThat(typo.exitCode()).isEqualTo(2);
        assertThat(typo.err()).contains("'helpé'", "Did you mean: carousel help", "See 'carousel --help'.");
    }

    @Test
    void aFullDiskIsAFailure() {
        var err = new ByteArrayOutputStream();

        assertThat(Main.run(failing("No space left on device"), err, "--help")).isEqualTo(1);
        assertThat(err.toString(UTF_8)).isEqualTo("carousel: cannot write the results: No space left on device\n");
    }

    @Test
    void aClosedPipeIsNot() {
        var err = new ByteArrayOutputStream();

        assertThat(Main.run(failing("Broken pipe"), err, "--help")).isZero();
        assertThat(err.size()).isZero();
    }

    static OutputStream failing(String cause) {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(cause);
            }
        };
    }
}
