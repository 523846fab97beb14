package dev.carousel.engine;

import dev.carousel.engine.host.Keying;
import java.util.List;
import java.util.Map;

/**
 * A part of a graph that one key splits, or that none does. It runs as a graph of its own, in which each stream that it
 * takes from elsewhere is an input of that stream's name.
 *
 * @param shuffled those of its inputs that take the rows of an earlier stage, each with the columns, if any are known, by
 *     which its rows of one step ascend. The others take events from outside
 */
public record Stage(Graph graph, Keying keying, Map<String, List<Integer>> shuffled) {}
