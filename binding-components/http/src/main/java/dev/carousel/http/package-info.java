/** JSON over HTTP, in both directions. */
package dev.carousel.http;
