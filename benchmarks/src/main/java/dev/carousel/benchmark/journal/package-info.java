/** Compares the logs on which a journal could be built. */
package dev.carousel.benchmark.journal;
