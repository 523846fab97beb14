/** Converts what was deployed to GlassFish ESB into an assembly of ours. It contacts no address that it finds. */
package dev.carousel.glassfish;
