package dev.carousel.designer.sample;

import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Location;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The events of a pasted sample, before they have types. */
final class Sample {
    /** What the format itself says of a value. */
    enum Spelling {
        /** CSV and XML say nothing. */
        BARE,
        /** As {@link #BARE}, in a file whose numbers may have a decimal comma. */
        BARE_WITH_COMMAS,
        /** A JSON string, which its sender does not mean as a number. */
        QUOTED,
        /** A JSON number or boolean. */
        LITERAL,
        /** An object, an array or elements. */
        NESTED
    }

    /** @param text null if it has no value, or is nested */
    record Field(String name, @Nullable String text, Spelling spelling) {}

    record Message(long line, List<Field> fields) {}

    private static final String NAME = "the sample";

    final List<Message> messages = new ArrayList<>();
    final Set<String> notes = new LinkedHashSet<>();
    private @Nullable String input;

    static InvalidSourceException mistake(long line, int column, String cause) {
        return new InvalidSourceException(new Location(NAME, (int) Math.max(0, line), Math.max(0, column)), cause);
    }

    /** Adds the event of a recording's line. A recording may feed several inputs, of which only the first is taken. */
    void addRecorded(@Nullable String lineInput, Message message) {
        input = input == null ? lineInput : input;
        if (lineInput == null || lineInput.equalsIgnoreCase(input)) {
            messages.add(message);
        } else {
            notes.add("The recording feeds several inputs. These are the columns of " + input + ".");
        }
    }
}
