/** The gateway's ends of routes, through which graphs are its rules. */
package dev.carousel.gateway.rules;
