/** Aggregate functions that take values in and out one at a time. */
package dev.carousel.engine.aggregate;
