package dev.carousel.bus.binding;

import dev.carousel.bus.Address;

/**
 * An address that one route leads to. Several outlets may have the same address, and each has a thread of its own.
 *
 * @param assembly the name of the assembly that has the route
 * @param source where the route starts; each batch brings that operator's schema in its port
 */
public record Outlet(String assembly, Address source, Address address) {}
