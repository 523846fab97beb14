package dev.carousel.debugger.explain;

import java.util.List;

/** @param notes what was searched, and what was left out */
public record Answer(List<Explanation> explanations, List<String> notes) {}
