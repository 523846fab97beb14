package dev.carousel.gateway.config;

import dev.carousel.bus.Address;
import dev.carousel.bus.Direction;
import dev.carousel.bus.Secrets;
import dev.carousel.bus.binding.Transport;
import dev.carousel.source.Spelling;
import java.util.List;

/** The bindings through which the gateway sends and listens. */
public record Transports(List<Transport> all) {
    /** @throws IllegalArgumentException with the cause */
    public void check(Address address, Direction direction) {
        of(address).check(address.withSecrets(Secrets::standIn), direction);
    }

    public AutoCloseable listen(Address address, Secrets secrets, Transport.Listener listener) throws Exception {
        return of(address).listen(address.withSecrets(secrets::get), listener);
    }

    public Transport.Sender sender(Address address, Secrets secrets) throws Exception {
        return of(address).sender(address.withSecrets(secrets::get));
    }

    private Transport of(Address address) {
        List<String> schemes =
                all.stream().flatMap(one -> one.schemes().stream()).toList();
        return all.stream()
                .filter(one -> one.schemes().contains(address.scheme()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the gateway cannot use the scheme " + address.scheme()
                        + Spelling.hint(address.scheme(), schemes)));
    }
}
