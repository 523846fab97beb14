package dev.carousel.distribution.cycle.hen;

import dev.carousel.distribution.cycle.egg.Egg;

/** Half of a cycle of packages, for the rule to find. */
public record Hen(Egg origin) {}
