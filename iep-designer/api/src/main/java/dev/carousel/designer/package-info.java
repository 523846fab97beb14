/** The server's side of the designer. docs/api.md describes its calls. */
package dev.carousel.designer;
