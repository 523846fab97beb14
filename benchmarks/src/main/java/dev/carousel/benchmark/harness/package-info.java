/** Times any job on any peer. */
package dev.carousel.benchmark.harness;
