/** Simulated devices, as clients of any server. */
package dev.carousel.simulator;
