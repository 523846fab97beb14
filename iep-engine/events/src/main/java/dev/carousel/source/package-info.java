/** Files that users write, read so that every mistake can be shown at its line and column. */
package dev.carousel.source;
