/** Kills a real server under load, again and again, and checks that nothing is lost or doubled. */
package dev.carousel.soak;
