/** A recording or a journal as a row of steps, which can be played again from the nearest checkpoint. */
package dev.carousel.debugger.tape;
