package dev.carousel.benchmark.luggage;

/**
 * An antenna sees a bag.
 *
 * @param at milliseconds since the belt started
 * @param antenna from 1 to 4
 */
public record Read(long at, String bag, int antenna) {}
