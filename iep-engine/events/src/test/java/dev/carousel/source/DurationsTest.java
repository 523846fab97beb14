package dev.carousel.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({"250ms, 250, 250ms", "1.5s, 1500, 1500ms", "120 s, 120000, 2m", "2h, 7200000, 2h", "7d, 604800000, 7d"})
    void readsAndWrites(String text, long millis, String written) {
        assertThat(Durations.parse(text)).isEqualTo(Duration.ofMillis(millis));
        assertThat(Durations.format(Duration.ofMillis(millis))).isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource({"9999, 9999ms", "10001, over 10s", "90000, 90s", "7200123, over 2h", "95226414719, over 1102d"})
    void cutsAMeasuredOneShort(long millis, String written) {
        assertThat(Durations.roughly(Duration.ofMillis(millis))).isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource({
        "10, is not a duration",
        "-1s, is not a duration",
        "0.5ms, is not a whole number",
        "99999999999d, is over the limit"
    })
    void refuses(String text, String reason) {
        assertThatThrownBy(() -> Durations.parse(text)).hasMessageContaining(reason);
    }
}
