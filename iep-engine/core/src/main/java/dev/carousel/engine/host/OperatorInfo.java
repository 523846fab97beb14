package dev.carousel.engine.host;

import dev.carousel.event.Schema;

/**
 * One operator of a checked graph.
 *
 * @param type its element name, such as {@code time-window}
 * @param schema the columns of what it emits
 */
public record OperatorInfo(String name, String type, Kind kind, Schema schema, Role role) {}
