package dev.carousel.journal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTest {
    private static final int LAST_FRAME_BYTES = Frame.Header.BYTES + "three".length();

    private LogFolder folder;
    private Path file;
    private byte[] whole;

    @BeforeEach
    void writeThreeFrames(@TempDir Path path) throws IOException {
        folder = new LogFolder(path, new FileFormat("test", 1));
        append("one", "two", "three");
        file = folder.segments().firstEntry().getValue();
        whole = Files.readAllBytes(file);
    }

    @Test
    void aTailThatIsTornAtAnyByteIsCutAndTheLogGoesOn() throws IOException {
        for (int kept = whole.length - LAST_FRAME_BYTES; kept < whole.length; kept++) {
            // A kill leaves the file short. A power cut may leave it long, with zeros for what was never written.
            for (int length : new int[] {kept, whole.length}) {
                Files.write(file, Arrays.copyOf(Arrays.copyOf(whole, kept), length));

                append("four");

                assertThat(contents(1)).containsExactly("one", "two", "four");
            }
        }
    }

    @Test
    void damageAtAnyByteBeforeTheLastFrameIsRefused() throws IOException {
        for (int at = 0; at < whole.length - LAST_FRAME_BYTES; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 0x40;
            Files.write(file, damaged);

            assertThatThrownBy(() -> append("four"))
                    .isInstanceOf(DamagedFileException.class)
                    .hasMessageContaining(file.toString());
            assertThat(file).hasBinaryContent(damaged);
        }
    }

    @Test
    void damageInFramesThatWereNeverSyncedEndsTheLogThere() throws IOException {
        Files.writeString(file, new String(whole, ISO_8859_1).replace("two", "tw0"), ISO_8859_1);

        assertThat(folder.end(2).number()).isEqualTo(2);
        assertThatThrownBy(() -> folder.end(3)).hasMessageContaining("record 2");
    }

    @Test
    void itIsReadAcrossFilesAndAMissingOneIsNoticed() throws IOException {
        try (Log log = new Log(folder, folder.end())) {
            for (String text : List.of("four", "five", "six")) {
                log.roll();
                log.append(1, text.getBytes(ISO_8859_1), true);
            }
            assertThat(contents(3)).containsExactly("three", "four", "five", "six");

            log.dropBefore(4);
        }
        assertThat(folder.segments().keySet()).containsExactly(4L, 5L, 6L);
        Files.delete(folder.segments().get(5L));
        assertThatThrownBy(() -> contents(4)).hasMessageContaining("record 5");
    }

    private void append(String... texts) throws IOException {
        try (Log log = new Log(folder, folder.end())) {
            for (String text : texts) {
                log.append(1, text.getBytes(ISO_8859_1), true);
            }
        }
    }

    private List<String> contents(long from) throws IOException {
        List<String> texts = new ArrayList<>();
        long end = folder.end().number();
        try (LogReader reader = folder.read(from)) {
            while (reader.position() < end) {
                texts.add(new String(reader.next().content(), ISO_8859_1));
            }
        }
        return texts;
    }
}
