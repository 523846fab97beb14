/** What the administrators want of a cluster, as a signed and numbered snapshot. */
package dev.carousel.cluster.state;
