package dev.carousel.engine.catalogue;

import org.jspecify.annotations.Nullable;

/** An attribute of an element of a graph. */
public record Option<T>(
        String name,
        ValueType<T> type,
        String help,
        boolean required,
        @Nullable String defaultText) {

    public static <T> Option<T> required(String name, ValueType<T> type, String help) {
        return new Option<>(name, type, help, true, null);
    }

    public static <T> Option<T> optional(String name, ValueType<T> type, String help) {
        return new Option<>(name, type, help, false, null);
    }

    public static <T> Option<T> withDefault(String name, ValueType<T> type, String defaultText, String help) {
        return new Option<>(name, type, help, false, defaultText);
    }
}
