package dev.carousel.bus;

import org.jspecify.annotations.Nullable;

/**
 * How a server's connections are protected.
 *
 * @param users null lets in anyone who can reach the ports, so it is allowed on loopback only
 * @param identity null for listeners without TLS
 */
public record Access(@Nullable Users users, @Nullable Identity identity, Trust trust) {
    public static final Access OPEN = new Access(null, null, Trust.STANDARD);
}
