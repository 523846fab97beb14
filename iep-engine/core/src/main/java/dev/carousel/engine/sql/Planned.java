package dev.carousel.engine.sql;

import java.util.List;

/** What an operator's query can tell of its plan. */
public interface Planned extends Split {
    List<Lookup> lookups();
}
