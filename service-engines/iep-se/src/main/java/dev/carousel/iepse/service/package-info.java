/** Makes the calls of {@code invoke-service} operators, as InOut exchanges across the router. */
package dev.carousel.iepse.service;
