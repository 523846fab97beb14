/** All that has happened to a graph, kept on disk, and the means to make it happen again. */
package dev.carousel.journal;
