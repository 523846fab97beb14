package dev.carousel.designer.trial;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Map;

/**
 * A recording, with what a scenario would bring along.
 *
 * @param tables CSV for each table that others write
 * @param parameters over the graph's own
 */
public record TrialRecording(
        String name,
        byte[] content,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, byte[]> tables,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> parameters) {}
