package dev.carousel.http;

import dev.carousel.bus.Trust;
import java.net.http.HttpClient;
import org.jspecify.annotations.Nullable;

/** The HTTP client of a binding's routes. It is made at the first post, so that checking an assembly starts no thread. */
public final class SharedClient {
    private final Trust trust;
    private @Nullable HttpClient client;

    public SharedClient(Trust trust) {
        this.trust = trust;
    }

    synchronized HttpClient get() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .sslContext(trust.context())
                    .build();
        }
        return client;
    }
}
