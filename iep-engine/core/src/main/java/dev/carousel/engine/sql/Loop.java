package dev.carousel.engine.sql;

/** A way to visit rows. Plans are built by nesting loops once, when a query is compiled. */
interface Loop {
    /** A step that puts the frame on each row in turn, and runs the body there. */
    Step around(Step body);

    default Loop nest(Loop inner) {
        return body -> around(inner.around(body));
    }
}
