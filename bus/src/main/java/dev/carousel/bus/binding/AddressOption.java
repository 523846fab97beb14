package dev.carousel.bus.binding;

import dev.carousel.bus.Address;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An option that an address may have.
 *
 * @param type "text", "duration", or "choice" if it has choices
 */
public record AddressOption(
        String name,
        String type,
        List<String> choices,
        @Nullable String defaultText,
        String help) {
    public static AddressOption text(String name, String help) {
        return new AddressOption(name, "text", List.of(), null, help);
    }

    public static AddressOption duration(String name, String help) {
        return new AddressOption(name, "duration", List.of(), null, help);
    }

    public static AddressOption choice(String name, List<String> choices, String help) {
        return new AddressOption(name, "choice", choices, null, help);
    }

    public AddressOption withDefault(String text) {
        return new AddressOption(name, type, choices, text, help);
    }

    /**
     * What an address says, or else the default, which this option must have.
     *
     * @throws IllegalArgumentException if it is none of the choices
     */
    public String valueIn(Address address) {
        check(address);
        return address.option(name).orElseGet(() -> Objects.requireNonNull(defaultText, name));
    }

    void check(Address address) {
        if (!choices.isEmpty()) {
            address.choice(name, choices.toArray(String[]::new));
        }
    }
}
