/** Five jobs on one stream of trades. Each has its graph and its EPL in the resources. */
package dev.carousel.benchmark.market;
