package dev.carousel.web;

/** Ends a call whose request cannot be read, with a status and a reason for the caller. */
final class Refusal extends RuntimeException {
    private final int status;

    Refusal(int status, String reason) {
        super(reason, null, false, false);
        this.status = status;
    }

    Reply reply() {
        return Reply.text(status, String.valueOf(getMessage()));
    }
}
