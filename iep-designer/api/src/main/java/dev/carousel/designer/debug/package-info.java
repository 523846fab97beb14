/** The debugger's calls. */
package dev.carousel.designer.debug;
