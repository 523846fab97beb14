/** Logs that rows are appended to, and drop folders that events are read from. */
package dev.carousel.file;
