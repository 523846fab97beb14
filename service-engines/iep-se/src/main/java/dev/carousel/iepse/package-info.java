/**
 * The service engine that runs graphs. An event is accepted into an {@link dev.carousel.iepse.Inbox}, the graph's one
 * thread turns it into rows, each route keeps those in an {@link dev.carousel.iepse.Outbox}, and a
 * {@link dev.carousel.iepse.Courier} hands them over.
 */
package dev.carousel.iepse;
