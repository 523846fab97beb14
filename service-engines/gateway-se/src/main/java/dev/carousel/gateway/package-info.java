/** A building's gateway, as a service engine. Start at {@link dev.carousel.gateway.GatewayEngine}. */
package dev.carousel.gateway;
