/** The event processor as a library: load a {@link dev.carousel.engine.Graph}, start it, and send it events. */
package dev.carousel.engine;
