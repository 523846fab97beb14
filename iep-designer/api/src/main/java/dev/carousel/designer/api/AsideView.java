package dev.carousel.designer.api;

/**
 * A row that was set aside, as the API shows it.
 *
 * @param by an operator's name, or a route
 */
public record AsideView(String at, String by, String reason, String row) {}
