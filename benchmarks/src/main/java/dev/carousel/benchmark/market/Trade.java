package dev.carousel.benchmark.market;

/**
 * @param at milliseconds since the market opened
 * @param price in quarters, so that sums and products are exact in any order
 */
public record Trade(long at, boolean sells, String name, int quantity, double price) {}
