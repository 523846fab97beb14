/** Turns a graph's XML into checked, typed operators in the order in which they run. */
package dev.carousel.engine.plan;
