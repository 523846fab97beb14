/** Checks, packages and imports files that are not saved anywhere. */
package dev.carousel.designer.draft;
