package dev.carousel.distribution.cycle.egg;

import dev.carousel.distribution.cycle.hen.Hen;

/** Half of a cycle of packages, for the rule to find. */
public record Egg(Hen origin) {}
