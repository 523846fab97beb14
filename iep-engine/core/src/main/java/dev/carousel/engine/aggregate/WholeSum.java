package dev.carousel.engine.aggregate;

import dev.carousel.engine.state.RowFailure;
import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** The sum or average of whole numbers. It counts its overflows, so it is right again once a huge value has left. */
final class WholeSum implements Accumulator {
    private final boolean average;
    private long count;
    private long sum;
    private long wraps;

    WholeSum(boolean average) {
        this.average = average;
    }

    @Override
    public void add(Object value) {
        long number = ((Number) value).longValue();
        long next = sum + number;
        wraps += number > 0 ? (next < sum ? 1 : 0) : (next > sum ? -1 : 0);
        sum = next;
        count++;
    }

    @Override
    public void remove(Object value) {
        long number = ((Number) value).longValue();
        long next = sum - number;
        wraps += number > 0 ? (next > sum ? -1 : 0) : (next < sum ? 1 : 0);
        sum = next;
        count--;
    }

    @Override
    public @Nullable Object result() {
        if (count == 0) {
            return null;
        }
        if (average) {
            return (Math.scalb((double) wraps, Long.SIZE) + (double) sum) / (double) count;
        }
        if (wraps != 0) {
            throw new RowFailure("a sum does not fit in a bigint");
        }
        return sum;
    }

    @Override
    public void save(StateWriter out) {
        out.number(count);
        out.number(sum);
        out.number(wraps);
    }

    @Override
    public void load(StateReader in) {
        count = in.number();
        sum = in.number();
        wraps = in.number();
    }
}
