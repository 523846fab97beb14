/** The operator {@code pattern}: events that follow one another, or fail to. */
package dev.carousel.engine.pattern;
