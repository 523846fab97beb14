package dev.carousel.engine.runtime;

import dev.carousel.engine.host.OperatorInfo;
import dev.carousel.engine.host.SavedTable;
import java.util.List;
import java.util.function.Function;

/** All that is needed to start a run of a graph: its operators in running order, and the tables that they save. */
public record Blueprint(List<Placement> operators, List<SavedTable> tables) {
    /**
     * @param inputs the positions of the operators that drive it, all before its own
     * @param lookups the positions of those that it consults
     * @param loopLength if a loop through a table starts here, how many operators are in it; otherwise 0
     */
    public record Placement(
            OperatorInfo info,
            List<Integer> inputs,
            List<Integer> lookups,
            int loopLength,
            Function<Context, Operator> factory) {}
}
