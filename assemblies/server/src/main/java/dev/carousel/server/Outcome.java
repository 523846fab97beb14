package dev.carousel.server;

import java.util.List;

/**
 * What came of a change to an assembly.
 *
 * @param result completes "NAME is ...", such as {@code deployed and started}
 * @param warnings whole lines for the user
 */
public record Outcome(String assembly, String result, List<String> warnings) {
    @Override
    public String toString() {
        return assembly + " is " + result;
    }
}
