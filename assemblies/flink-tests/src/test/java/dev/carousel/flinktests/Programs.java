package dev.carousel.flinktests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs Carousel and Flink in processes of their own, from what the build has made. */
final class Programs {
    static final Path ROOT = Path.of(System.getProperty("carousel.root"));
    static final Path FLINK = ROOT.resolve("iep-engine/flink/target/lib");
    static final Path LUGGAGE = ROOT.resolve("samples/missing-luggage/graph.xml");

    /** A test's processes end before the second compiler could pay for itself. */
    private static final String JVM_OPTIONS =
            System.getProperty("carousel.jvm", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx768m");

    private Programs() {}

    record Outcome(int exitCode, String out, String err) {
        String success() {
            assertThat(exitCode).as("%s%s", out, err).isZero();
            return out;
        }
    }

    /** As the launcher starts a command that asks for Flink. */
    static Outcome carousel(Object... arguments) throws Exception {
        String jars = String.join(
                File.pathSeparator,
                ownJars(),
                FLINK.resolve("job/*").toString(),
                FLINK.resolve("cluster/*").toString());
        return run(java(jars, List.of("-Dcarousel.flink=" + FLINK, "dev.carousel.cli.Main"), arguments));
    }

    /** A server, which has none of Flink's jars. */
    static ProcessBuilder server(Object... arguments) throws IOException {
        return java(ownJars(), List.of("dev.carousel.cli.Main", "run", "--port=0", "--jms-port=0"), arguments);
    }

    static ProcessBuilder java(String classPath, List<String> program, Object... arguments) {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-cp",
                classPath));
        words.addAll(List.of(JVM_OPTIONS.split(" ")));
        words.addAll(program);
        Arrays.stream(arguments).map(String::valueOf).forEach(words::add);
        return new ProcessBuilder(words);
    }

    static Outcome run(ProcessBuilder program) throws Exception {
        Path out = Files.createTempFile("carousel-out-", "");
        Path err = Files.createTempFile("carousel-err-", "");
        Process process =
                program.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("ended in time").isTrue();
            return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }

    private static String ownJars() throws IOException {
        Path target = ROOT.resolve("assemblies/cli/target");
        return target.resolve("carousel-cli.jar") + File.pathSeparator + Files.readString(target.resolve("classpath"));
    }
}
