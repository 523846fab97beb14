/** The service engine that runs users' own Camel routes, in which {@code iep:GRAPH/OPERATOR} is an endpoint. */
package dev.carousel.camelse;
