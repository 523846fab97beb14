/** The serial binding. Start at {@link dev.carousel.serial.SerialBinding}. */
package dev.carousel.serial;
