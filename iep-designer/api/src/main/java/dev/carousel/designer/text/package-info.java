/** XML files as the text that an editor holds, and back. */
package dev.carousel.designer.text;
