/** A history at a glance, and the graph after any one of its steps. */
package dev.carousel.debugger.travel;
