package dev.carousel.designer.sample;

import dev.carousel.designer.sample.Sample.Field;
import dev.carousel.designer.sample.Sample.Message;
import dev.carousel.designer.sample.Sample.Spelling;
import dev.carousel.event.Column;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One field over all the events of a sample. An input ignores what it has no column for, so a hard one is left out. */
final class FieldSurvey {
    private final String name;
    private final TypeGuess guess = new TypeGuess();
    private @Nullable String obstacle;
    private @Nullable Message lastSeenIn;

    FieldSurvey(String name) {
        this.name = name;
        this.obstacle = Column.isName(name) ? null : "it cannot name a column; " + Column.NAME_RULE;
    }

    @SuppressWarnings("ReferenceEquality") // Two events may be equal.
    void add(Field field, Message message) {
        String text = field.text();
        if (obstacle != null) {
            return;
        }
        if (message == lastSeenIn) {
            obstacle = "the event at line " + message.line() + " has it more than once";
        } else if (field.spelling() == Spelling.NESTED) {
            obstacle = "it is nested, and a column holds a single value";
        } else if (text != null) {
            guess.add(text, field.spelling(), message.line());
        }
        lastSeenIn = message;
    }

    Optional<Column> column() {
        return obstacle == null ? Optional.of(new Column(name, guess.type())) : Optional.empty();
    }

    Optional<String> note() {
        return obstacle == null
                ? guess.doubt().map(doubt -> name + " " + doubt + ".")
                : Optional.of("'" + name + "' is left out: " + obstacle + ".");
    }
}
