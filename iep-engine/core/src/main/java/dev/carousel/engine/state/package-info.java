/** Rows, and the stores that hold them between steps. */
package dev.carousel.engine.state;
