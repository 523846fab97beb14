/** Observers, which forward a property's updates, and subscribers, which feed a property from elsewhere. */
package dev.carousel.gateway.observe;
