package dev.carousel.gateway.config;

import java.util.Locale;

/** What a token lets its holder do. */
public enum Right {
    /** See units, values, commands and observers. */
    READ,
    /** Also set actuators, remove units, and make observers and subscribers. */
    COMMAND,
    /** Report as a unit, over HTTP. */
    REPORT,
    /** Connect as a gateway, under the token's name. */
    UPLINK;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
