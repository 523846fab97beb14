/** Checksummed, versioned files that survive a kill, and the binary form of events. They know nothing of graphs. */
package dev.carousel.journal.file;
