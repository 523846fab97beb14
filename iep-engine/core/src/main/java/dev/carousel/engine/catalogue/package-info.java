/** The one declaration of each operator, from which the checker, the XSD and the reference are made. */
package dev.carousel.engine.catalogue;
