/** The missing-luggage job: name each bag that four antennas have not all read within ten seconds. */
package dev.carousel.benchmark.luggage;
