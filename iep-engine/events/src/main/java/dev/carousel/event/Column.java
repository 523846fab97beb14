package dev.carousel.event;

/** A named, typed field of an event. A required column refuses NULL. */
public record Column(String name, ColumnType type, boolean required) {
    public Column(String name, ColumnType type) {
        this(name, type, false);
    }

    @Override
    public String toString() {
        return name + " " + type;
    }
}
