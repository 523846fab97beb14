/** The command that runs the benchmarks, and the list of jobs. */
package dev.carousel.benchmark;
