package dev.carousel.engine.aggregate;

import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import dev.carousel.engine.state.Values;
import dev.carousel.event.ColumnType;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate function, from which any number of accumulators can be started. */
public interface AggregateFunction {
    Accumulator start(Removal removal);

    static AggregateFunction count() {
        return removal -> new Count();
    }

    static AggregateFunction sum(ColumnType argument, boolean average) {
        return removal -> switch (argument) {
            case INTEGER, BIGINT -> new WholeSum(average);
            case DOUBLE -> new DoubleSum(average);
            default -> new DecimalSum(average);
        };
    }

    static AggregateFunction variance(boolean sample, boolean root) {
        return removal -> new Variance(sample, root);
    }

    static AggregateFunction extreme(boolean greatest) {
        return least(greatest ? (a, b) -> Values.compare(b, a) : Values::compare);
    }

    /** Takes lists of a value and its rank, and gives the value of the best rank; of equals, the oldest. */
    static AggregateFunction valueAtExtreme(boolean greatest) {
        Comparator<Object> byRank = Comparator.comparing(pair -> ((List<?>) pair).get(1), Values::compare);
        AggregateFunction best = least(greatest ? byRank.reversed() : byRank);
        return removal -> new Accumulator() {
            private final Accumulator pairs = best.start(removal);

            @Override
            public void add(Object pair) {
                pairs.add(pair);
            }

            @Override
            public void remove(Object pair) {
                pairs.remove(pair);
            }

            @Override
            public @Nullable Object result() {
                return pairs.result() instanceof List<?> pair ? pair.get(0) : null;
            }

            @Override
            public void save(StateWriter out) {
                pairs.save(out);
            }

            @Override
            public void load(StateReader in) {
                pairs.load(in);
            }
        };
    }

    /** Takes lists of a text and what to order it by, and joins the texts; of equals, the oldest comes first. */
    static AggregateFunction listing(String separator, Comparator<List<?>> order) {
        return removal -> new Listing(separator, order);
    }

    /** This function over each different value once. */
    default AggregateFunction distinct() {
        return removal ->
                removal == Removal.NEVER ? new DistinctOfAll(start(removal)) : new Distinct(start(Removal.ANY_ORDER));
    }

    private static AggregateFunction least(Comparator<Object> order) {
        return removal -> switch (removal) {
            case NEVER -> new Least.OfAll(order);
            case OLDEST_FIRST -> new Least.OfQueue(order);
            case ANY_ORDER -> new Least.OfBag(order);
        };
    }
}
