/** The {@code carousel} command. Results go to standard output, and messages to standard error. */
package dev.carousel.cli;
