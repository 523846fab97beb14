package dev.carousel.source;

import java.util.function.IntFunction;

/** Text that remembers where in its file each character stood. */
public final class SourceText {
    private final String value;
    private final IntFunction<Location> locator;

    /** @param locator gives the place of the character at an offset from 0 to the text's length */
    public SourceText(String value, IntFunction<Location> locator) {
        this.value = value;
        this.locator = locator;
    }

    /** Text that was derived from what stands at one place. */
    public static SourceText at(Location location, String value) {
        return new SourceText(value, offset -> location);
    }

    public String value() {
        return value;
    }

    public Location location() {
        return locationOf(0);
    }

    public Location locationOf(int offset) {
        return locator.apply(Math.max(0, Math.min(offset, value.length())));
    }

    /** The place of a line and column of this text, both counted from 1. */
    public Location locationOf(int line, int column) {
        int lineStart = 0;
        for (int passed = 1; passed < line && value.indexOf('\n', lineStart) >= 0; passed++) {
            lineStart = value.indexOf('\n', lineStart) + 1;
        }
        return locationOf(lineStart + column - 1);
    }

    public SourceText slice(int start, int end) {
        return new SourceText(value.substring(start, end), offset -> locationOf(start + offset));
    }

    public SourceText strip() {
        int start = value.length() - value.stripLeading().length();
        return slice(start, Math.max(start, value.stripTrailing().length()));
    }

    /** This text with a part replaced. All of the replacement stands where that part began. */
    public SourceText replace(int start, int end, String replacement) {
        int after = start + replacement.length();
        return new SourceText(
                value.substring(0, start) + replacement + value.substring(end),
                offset -> locationOf(offset < after ? Math.min(offset, start) : offset - after + end));
    }

    @Override
    public String toString() {
        return value;
    }
}
