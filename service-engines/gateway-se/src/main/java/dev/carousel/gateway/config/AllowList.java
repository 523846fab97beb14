package dev.carousel.gateway.config;

import dev.carousel.bus.Address;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Where observers may send and subscribers may listen. A rule is an address; one whose path ends in a slash also allows
 * what lies below. A client names only the place, and gets the rule's options, so it never sees a password.
 */
public record AllowList(List<Address> rules) {
    /** Nothing that a URL or a topic could read as a step up, another host, or a wildcard. */
    private static final Pattern BELOW = Pattern.compile("([\\p{L}\\p{N}_][\\p{L}\\p{N}_.:~-]*+/?)*+");

    public AllowList {
        rules = List.copyOf(rules);
    }

    /** The address with the options of the first rule that allows it. */
    public Optional<Address> resolve(Address wanted) {
        return rules.stream()
                .filter(rule -> wanted.options().isEmpty() && allows(rule, wanted))
                .findFirst()
                .map(rule -> withPath(rule, wanted.path()));
    }

    /** An address that a rule allows, for a binding to check. */
    static Address exampleOf(Address rule) {
        return rule.path().endsWith("/") ? withPath(rule, rule.path() + "example") : rule;
    }

    private static boolean allows(Address rule, Address wanted) {
        String path = wanted.path();
        return rule.scheme().equals(wanted.scheme())
                && (path.equals(rule.path())
                        || (rule.path().endsWith("/")
                                && path.startsWith(rule.path())
                                && BELOW.matcher(path.substring(rule.path().length()))
                                        .matches()));
    }

    private static Address withPath(Address rule, String path) {
        int options = rule.text().indexOf('?');
        return Address.parse(
                rule.scheme() + ":" + path + (options < 0 ? "" : rule.text().substring(options)));
    }
}
