package dev.carousel.debugger.tape;

/** A question that the debugger cannot answer as it was put. The message is for whoever asked. */
public final class QuestionException extends RuntimeException {
    public QuestionException(String message) {
        super(message);
    }
}
