/** Keeps the tables that graphs save in a database, off the per-event path, and runs users' SQL over them. */
package dev.carousel.store;
