/** What Carousel's readers and writers of text share. It is not public API. */
package dev.carousel.text;
