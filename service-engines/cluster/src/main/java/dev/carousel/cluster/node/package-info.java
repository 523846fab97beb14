/** One node: what it hears and tells, and which agents it runs. */
package dev.carousel.cluster.node;
