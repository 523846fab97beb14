/** Compiles SQL into loops over row stores. Calcite parses and types it, and supplies the scalar functions. */
package dev.carousel.engine.sql;
