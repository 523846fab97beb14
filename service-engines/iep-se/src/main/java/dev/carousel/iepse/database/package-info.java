/** Reads and writes JDBC databases for graphs. Each job has a thread and a connection of its own. */
package dev.carousel.iepse.database;
