package dev.carousel.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShortKeyTest {
    private static final List<Object> SHORT = List.of(
            0,
            -1,
            97,
            "",
            "\0",
            "\0\0",
            "a",
            "\0a",
            "ÿ",
            "\1a",
            "12345678",
            "123456789",
            "023456789",
            "123456789012345",
            "023456789012345",
            "ÿÿÿÿÿÿÿÿÿÿÿÿÿÿÿ");
    private static final List<Object> OTHERS =
            List.of("š", "1123456789012345", "0123456789012345", 97L, 0.0, List.of(97));

    @Test
    void aShortKeyMatchesOnlyItselfAndNoOtherKeyMatchesAtAll() {
        List<Object> all = Stream.concat(SHORT.stream(), OTHERS.stream()).toList();
        int[] record = new int[1 + ShortKey.INTS];
        for (Object stored : all) {
            packed(stored).writeTo(record, 1);
            assertThat(all.stream().filter(key -> packed(key).isAt(record, 1)))
                    .as("%s", stored)
                    .isEqualTo(SHORT.contains(stored) ? List.of(stored) : List.of());
        }
    }

    private static ShortKey packed(Object key) {
        ShortKey copy = new ShortKey();
        copy.pack(key);
        return copy;
    }
}
