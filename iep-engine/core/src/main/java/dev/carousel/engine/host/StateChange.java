package dev.carousel.engine.host;

import java.util.Locale;

/**
 * What an upgrade does to the state of one operator or table.
 *
 * @param reason completes "It is kept, rebuilt or lost: ..."
 */
public record StateChange(String name, Fate fate, String reason) {
    public enum Fate {
        KEPT,
        REBUILT,
        LOST
    }

    @Override
    public String toString() {
        return fate.name().toLowerCase(Locale.ROOT) + " " + name + ": " + reason;
    }
}
