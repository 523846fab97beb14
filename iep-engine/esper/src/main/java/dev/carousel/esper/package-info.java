/** The operators that run on Esper. None of Esper's classes is loaded until a graph uses one of them. */
package dev.carousel.esper;
