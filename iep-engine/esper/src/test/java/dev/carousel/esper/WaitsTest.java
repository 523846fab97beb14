package dev.carousel.esper;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WaitsTest {
    private int comparisons;

    @Test
    void anEventTouchesOnlyTheWaitsOfItsKey() {
        List<Integer> asked = new ArrayList<>();
        try (Waits<Integer, String> waits = new Waits<>(0)) {
            for (int i = 0; i < 5_000; i++) {
                int waiter = i;
                waits.add(waiter, new CountingKey(i), 1_000, event -> asked.add(waiter));
            }
            comparisons = 0;

            assertThat(waits.offer(1, new CountingKey(4_321), "event")).containsExactly(4_321);
            assertThat(asked).containsExactly(4_321);
            assertThat(comparisons).isLessThan(10);
        }
    }

    private final class CountingKey {
        private final int value;

        CountingKey(int value) {
            this.value = value;
        }

        @Override
        public boolean equals(Object other) {
            comparisons++;
            return other instanceof CountingKey that && value == that.value;
        }

        @Override
        public int hashCode() {
            return value;
        }
    }
}
