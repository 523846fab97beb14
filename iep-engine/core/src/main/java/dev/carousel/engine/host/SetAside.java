package dev.carousel.engine.host;

import dev.carousel.event.ColumnType;
import dev.carousel.event.Event;
import java.time.Instant;

/** A row that an operator could not process, and why. The graph went on without it. */
public record SetAside(Instant at, String operator, Event row, String reason) {
    @Override
    public String toString() {
        return ColumnType.TIMESTAMP.format(at) + " " + operator + " set aside " + row + ": " + reason;
    }
}
