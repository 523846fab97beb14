package dev.carousel.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.carousel.event.BadEventException;
import dev.carousel.event.ColumnType;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ArrivalTimesTest {
    @Test
    void theShortCutAgreesWithTheFullParser() {
        Random random = new Random(1);
        ArrivalTimes times = new ArrivalTimes();
        for (int round = 0; round < 200; round++) {
            String minute = pick(random, "2026-01-01T00:00:", "2026-01-01 00:01:", "1969-12-31T23:59:");
            String zone = pick(random, "Z", "", "+05:30", "-0100");
            for (int line = 0; line < 20; line++) {
                String text = minute
                        + pick(random, "00", "07", "59", "60", "5", "4x", "")
                        + pick(random, "", "", ".", ".5", ".25", ".125", ".999999999", ".1234567890", ",5", "+01", " ")
                        + zone;

                assertThat(outcome(() -> times.parse(text)))
                        .as(text)
                        .isEqualTo(outcome(() -> ColumnType.TIMESTAMP.parse(text, ZoneOffset.UTC)));
            }
        }
    }

    private static Object outcome(Supplier<Object> parse) {
        try {
            return parse.get();
        } catch (BadEventException e) {
            return "refused";
        }
    }

    private static String pick(Random random, String... choices) {
        return List.of(choices).get(random.nextInt(choices.length));
    }
}
