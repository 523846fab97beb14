/** What a building is: units with properties, and the changes that happen to them. */
package dev.carousel.gateway.model;
