package dev.carousel.benchmark;

import dev.carousel.benchmark.harness.Job;
import dev.carousel.benchmark.luggage.LuggageJob;
import java.util.function.Supplier;

/** Every job. A new one is a package of its own and a line here. */
enum Jobs {
    LUGGAGE(LuggageJob::new);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a constructor.
    private final Supplier<Job<?>> maker;

    Jobs(Supplier<Job<?>> maker) {
        this.maker = maker;
    }

    Job<?> job() {
        return maker.get();
    }
}
