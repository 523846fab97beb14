package dev.carousel.engine.state;

/** One row cannot be processed. It is set aside with this reason, and the graph goes on. */
public final class RowFailure extends RuntimeException {
    private final String reason;

    public RowFailure(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
