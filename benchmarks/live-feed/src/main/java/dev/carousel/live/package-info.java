/** The benchmark of the gateway's live feed. */
package dev.carousel.live;
