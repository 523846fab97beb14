/** What all calls of the management API share: the table of routes, JSON, and the form of a refusal. */
package dev.carousel.designer.api;
