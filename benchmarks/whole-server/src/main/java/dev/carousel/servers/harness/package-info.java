/** What the benchmarks of servers share. */
package dev.carousel.servers.harness;
