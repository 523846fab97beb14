/** What Carousel's readers and writers of text share. It is not public API. */
@NullMarked
package dev.carousel.text;

import org.jspecify.annotations.NullMarked;
