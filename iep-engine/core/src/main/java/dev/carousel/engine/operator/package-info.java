/** The standard operators. Each file holds one's declaration and its behaviour. */
package dev.carousel.engine.operator;
