package dev.carousel.cluster.node;

/**
 * A stretch in which an agent missed events, lost its state or ran twice. Times are in milliseconds.
 *
 * @param node the one that reports it
 */
public record Gap(String agent, String node, long from, long to, String reason) {}
