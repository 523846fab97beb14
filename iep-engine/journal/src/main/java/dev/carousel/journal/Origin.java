package dev.carousel.journal;

/** What marks events as ones that their sender has sent before. */
public sealed interface Origin {
    /** The sender's name for its message. */
    record Message(String id) implements Origin {}

    /** Rows that another graph has numbered, up to and including {@code last}. */
    record Route(String series, long last) implements Origin {}
}
