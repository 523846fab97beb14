/** The luggage graph in a whole server: its throughput, and the delay of its alerts. */
package dev.carousel.servers.luggage;
