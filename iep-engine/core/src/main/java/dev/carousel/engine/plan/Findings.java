package dev.carousel.engine.plan;

import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Location;
import dev.carousel.source.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The problems found in one graph, each filed under the operator that it concerns. */
record Findings(List<Problem> all, @Nullable String subject) {
    static Findings none() {
        return new Findings(new ArrayList<>(), null);
    }

    Findings about(@Nullable String operator) {
        return new Findings(all, operator);
    }

    void error(Location place, String message) {
        all.add(Problem.error(place, subject, message));
    }

    void errors(InvalidSourceException mistakes) {
        mistakes.problems().forEach(problem -> error(problem.location(), problem.message()));
    }

    void warning(Location place, String message) {
        all.add(Problem.warning(place, subject, message));
    }

    /** Warnings are left out, since they may rest on stand-ins for what was wrong. */
    void failOnErrors() {
        List<Problem> errors = all.stream().filter(Problem::isError).toList();
        if (!errors.isEmpty()) {
            throw new InvalidSourceException(errors);
        }
    }

    List<Problem> inFileOrder() {
        return all.stream().distinct().sorted(Problem.IN_FILE_ORDER).toList();
    }
}
