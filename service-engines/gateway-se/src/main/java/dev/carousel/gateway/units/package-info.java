/** Talking with units: what they report, and what they are told to do. */
package dev.carousel.gateway.units;
