/** Turns the processes of Sun's Intelligent Event Processor, its .iep files, into native graphs. */
package dev.carousel.legacy;
