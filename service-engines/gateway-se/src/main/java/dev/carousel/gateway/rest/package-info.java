/** The gateway as its clients see it, over HTTP. openapi.yaml describes each call. */
package dev.carousel.gateway.rest;
