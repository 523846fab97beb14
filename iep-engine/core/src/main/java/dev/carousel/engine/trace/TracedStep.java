package dev.carousel.engine.trace;

import dev.carousel.engine.host.OperatorInfo;
import java.util.List;

/**
 * One step of a run, or the arrival of an event that must wait for the graph's clock.
 *
 * @param clock the graph's time, or {@link Tracer#CLOCK_NOT_SET}
 * @param at the same, but the time of arrival while the clock is not set
 * @param origins the operators whose deadlines were due, or else the one that was given an input
 * @param facts in the order in which they came about
 */
public record TracedStep(
        long clock, long at, boolean ofDeadlines, List<OperatorInfo> origins, Tracer.Depth depth, List<Fact> facts) {}
