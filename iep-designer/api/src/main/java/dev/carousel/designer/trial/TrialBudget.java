package dev.carousel.designer.trial;

import dev.carousel.event.Event;
import dev.carousel.source.Durations;
import dev.carousel.web.api.ApiRefusal;
import java.time.Duration;

/** What one trial may use of a server that has real work to do. Going past it is an {@link ApiRefusal}. */
final class TrialBudget {
    static final Duration TIME = Duration.ofSeconds(10);
    static final long ROWS = 2_000_000;
    static final long CHARACTERS = 32 << 20;

    private final long deadline = System.nanoTime() + TIME.toNanos();
    private long rows;
    private long characters;

    void checkTime() {
        if (System.nanoTime() - deadline > 0) {
            throw over(Durations.format(TIME));
        }
    }

    void countRows(int more) {
        rows += more;
        if (rows > ROWS) {
            throw over(ROWS + " rows through its operators");
        }
        checkTime();
    }

    /** Counts a row that is to be shown. */
    Event keep(Event row) {
        characters += row.toString().length();
        if (characters > CHARACTERS) {
            throw over((CHARACTERS >> 20) + " MiB of rows to show");
        }
        return row;
    }

    private static ApiRefusal over(String limit) {
        return ApiRefusal.overLimit("the trial is over the limit of " + limit
                + "; try a shorter recording or wait, or use 'carousel replay'");
    }
}
