/** What the operator decides, in gateway.xml. */
package dev.carousel.gateway.config;
