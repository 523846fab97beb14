package dev.carousel.engine.host;

import dev.carousel.event.Event;
import java.time.Instant;

/** A request that an operator wants made. Its reply is matched to it by operator and number. */
public record ServiceCall(Instant at, String operator, long number, Event request) {}
