/** Runs a draft over a recording, with no way to the outside. */
package dev.carousel.designer.trial;
