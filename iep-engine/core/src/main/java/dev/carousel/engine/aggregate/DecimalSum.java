package dev.carousel.engine.aggregate;

import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** The sum or average of decimals. */
final class DecimalSum implements Accumulator {
    private final boolean average;
    private BigDecimal sum = BigDecimal.ZERO;
    private long count;

    DecimalSum(boolean average) {
        this.average = average;
    }

    @Override
    public void add(Object value) {
        sum = sum.add((BigDecimal) value);
        count++;
    }

    @Override
    public void remove(Object value) {
        sum = sum.subtract((BigDecimal) value);
        count--;
    }

    @Override
    public @Nullable Object result() {
        if (count == 0) {
            return null;
        }
        return average ? sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128) : sum;
    }
}
