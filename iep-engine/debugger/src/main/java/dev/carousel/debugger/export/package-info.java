/** A stretch of a journal as a scenario. */
package dev.carousel.debugger.export;
