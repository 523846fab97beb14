package dev.carousel.engine.host;

import dev.carousel.event.Event;
import java.time.Instant;

/**
 * A row of a {@link SavedTable}.
 *
 * @param id unique in its table, and rising in the order of saving
 * @param at when it was saved
 */
public record TableRow(long id, Instant at, Event data) {}
