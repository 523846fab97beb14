package dev.carousel.engine.state;

/** Says what follows it in a checkpoint. Their order is part of the format, so a new one goes at the end. */
enum ValueTag {
    NULL,
    NULL_KEY,
    BOOLEAN,
    BYTE,
    SHORT,
    INTEGER,
    LONG,
    FLOAT,
    DOUBLE,
    DECIMAL,
    TEXT,
    LIST
}
