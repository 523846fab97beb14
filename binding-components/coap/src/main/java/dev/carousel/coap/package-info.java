/** The CoAP binding. Start at {@link dev.carousel.coap.CoapBinding}. */
package dev.carousel.coap;
