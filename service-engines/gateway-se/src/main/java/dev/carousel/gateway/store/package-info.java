/** The gateway's one log of changes, and the ways of following it. */
package dev.carousel.gateway.store;
