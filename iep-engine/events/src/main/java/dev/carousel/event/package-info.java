/** Typed events, and the formats in which they travel. */
package dev.carousel.event;
