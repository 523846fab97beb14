package dev.carousel.engine.sql;

import dev.carousel.engine.state.Row;
import dev.carousel.engine.state.RowFailure;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A compiled query, bound to the stores of one run. */
public final class Evaluator {
    private final Function<Frame, List<@Nullable Object[]>> plan;
    private final Supplier<Frame> newFrame;
    private @Nullable Frame frame;

    Evaluator(Function<Frame, List<@Nullable Object[]>> plan, Supplier<Frame> newFrame) {
        this.plan = plan;
        this.newFrame = newFrame;
    }

    /**
     * The query's results for one driving row: all of them, or none.
     *
     * @throws RowFailure if an expression fails
     */
    public List<@Nullable Object[]> resultsFor(Row row) {
        frame().driver = row;
        return run();
    }

    Frame frame() {
        // In a loop, a store that is looked up may be made after the operator that reads it.
        if (frame == null) {
            frame = newFrame.get();
        }
        return frame;
    }

    List<@Nullable Object[]> run() {
        try {
            return plan.apply(frame());
        } catch (RowFailure failure) {
            throw failure;
        } catch (RuntimeException | StackOverflowError e) {
            throw new RowFailure(reason(e));
        }
    }

    private static String reason(Throwable failure) {
        String message = failure.getMessage() == null ? failure.getClass().getSimpleName() : failure.getMessage();
        if (message.contains("by zero")) {
            return "division by zero";
        }
        return failure instanceof NumberFormatException ? "text is not a number (" + message + ")" : message;
    }
}
