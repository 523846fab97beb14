package dev.carousel.event;

/** The sender's mistake: a message that does not fit its schema. Sending it again will not help. */
public final class BadEventException extends RuntimeException {
    public BadEventException(String reason) {
        super(reason);
    }

    /** The same mistake, with the place where it was found put in front. */
    public BadEventException in(String place) {
        return new BadEventException(place + ": " + getMessage());
    }

    /** Taken as an event, a row that leaves would count as one more that came. */
    static BadEventException rowOfRelation(String relation) {
        return new BadEventException("this is a row of the relation " + relation + ", and an input takes a stream;"
                + " start its route at an insert-stream or a delete-stream of it");
    }
}
