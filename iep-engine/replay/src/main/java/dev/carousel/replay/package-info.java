/** Runs a graph over a recording with no server, and checks scenarios: recordings with the rows that they should give. */
package dev.carousel.replay;
