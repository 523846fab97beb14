package dev.carousel.bus;

import dev.carousel.event.Event;
import dev.carousel.event.OutputRow;
import java.util.List;

/** What one exchange carries across the router. */
public sealed interface Batch {
    /** The operator whose schema the events have. */
    Port port();

    List<Event> events();

    default int size() {
        return events().size();
    }

    /** Events on their way to an input, or a service's reply. */
    record Events(Port port, List<Event> events) implements Batch {
        public Events {
            events = List.copyOf(events);
        }
    }

    /** Rows that have left an operator, oldest first. */
    record Rows(Port port, List<OutputRow> rows) implements Batch {
        public Rows {
            rows = List.copyOf(rows);
        }

        @Override
        public List<Event> events() {
            return rows.stream().map(OutputRow::data).toList();
        }

        @Override
        public int size() {
            return rows.size();
        }

        /** The rows as the outside sees them: a message for each, or one for all if the port is batched. */
        public List<Rows> messages() {
            return port.is(Port.Trait.BATCHED)
                    ? List.of(this)
                    : rows.stream().map(row -> new Rows(port, List.of(row))).toList();
        }
    }
}
