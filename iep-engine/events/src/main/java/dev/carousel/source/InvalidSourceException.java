package dev.carousel.source;

import java.util.List;
import java.util.stream.Collectors;

/** A file cannot be used. Holds every problem that was found in it; the message has one on each line. */
public final class InvalidSourceException extends RuntimeException {
    private final List<Problem> problems;

    public InvalidSourceException(List<Problem> problems) {
        this.problems =
                problems.stream().distinct().sorted(Problem.IN_FILE_ORDER).toList();
    }

    public InvalidSourceException(Location location, String message) {
        this(List.of(Problem.error(location, null, message)));
    }

    public List<Problem> problems() {
        return problems;
    }

    @Override
    public String getMessage() {
        return problems.stream().map(Problem::toString).collect(Collectors.joining("\n"));
    }
}
