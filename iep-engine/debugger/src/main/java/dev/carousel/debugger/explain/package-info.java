/** Why a row came, and why one did not. */
package dev.carousel.debugger.explain;
