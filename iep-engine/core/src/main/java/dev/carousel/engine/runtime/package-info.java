/** Runs a graph step by step, on a clock that only its host moves. */
package dev.carousel.engine.runtime;
