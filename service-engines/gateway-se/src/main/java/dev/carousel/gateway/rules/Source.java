package dev.carousel.gateway.rules;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.carousel.bus.Address;
import dev.carousel.bus.Direction;
import dev.carousel.bus.binding.AddressForm;
import dev.carousel.bus.binding.AddressOption;
import dev.carousel.gateway.model.Change;
import dev.carousel.gateway.model.Entry;
import dev.carousel.gateway.model.Registry;
import dev.carousel.source.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The addresses that routes can start from. */
public enum Source {
    READINGS(
            "Readings",
            "Each new value in the building: unit, room, property, value and at.",
            entry -> entry.change() instanceof Change.Update,
            "property",
            "unit",
            "room"),
    PRESENCE(
            "Presence",
            "Each unit that comes or goes: unit, room, online and at.",
            entry -> entry.change() instanceof Change.Presence,
            "unit",
            "room"),
    FAILURES(
            "Failed commands",
            "Each command that fails: unit, room, property, value, error and at.",
            entry -> entry.change() instanceof Change.Command command && command.error() != null,
            "property",
            "unit",
            "room"),
    OBSERVERS(
            "Observers",
            "Lets the gateway's clients send a property's values to this input, by making an observer.",
            entry -> false);

    private final String title;
    private final String help;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Predicate<Entry> kind;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> filters;

    Source(String title, String help, Predicate<Entry> kind, String... filters) {
        this.title = title;
        this.help = help;
        this.kind = kind;
        this.filters = List.of(filters);
    }

    /** @throws IllegalArgumentException if there is none at that address */
    public static Source of(Address address) {
        List<String> paths = Stream.of(values()).map(Source::path).toList();
        if (!paths.contains(address.path())) {
            throw new IllegalArgumentException(
                    "no route can start at gateway:" + address.path() + Spelling.hint(address.path(), paths));
        }
        return values()[paths.indexOf(address.path())];
    }

    public AddressForm form() {
        return AddressForm.of(Direction.IN, "gateway:" + path(), null, title, help)
                .with(filters.stream()
                        .map(field -> AddressOption.text(field, "Only those of this " + field + "."))
                        .toList());
    }

    /** Each option of the address is a field that must have that value. */
    Predicate<Entry> filter(Address address, Registry registry) {
        if (address.options().isEmpty()) {
            return kind;
        }
        return kind.and(entry -> {
            ObjectNode shown = registry.show(entry);
            return address.options().entrySet().stream()
                    .allMatch(option ->
                            option.getValue().equals(shown.path(option.getKey()).textValue()));
        });
    }

    private String path() {
        return name().toLowerCase(Locale.ROOT);
    }
}
