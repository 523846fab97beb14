package dev.carousel.engine.plan;

import dev.carousel.event.Schema;
import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Problem;
import dev.carousel.source.XmlElement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the checker makes of a graph that is still being written.
 *
 * @param schemas by name, what each operator gives, as far as that can be told in spite of the mistakes
 * @param problems the mistakes, or the warnings if there are none
 */
public record Review(Map<String, Schema> schemas, List<Problem> problems) {
    /** @throws InvalidSourceException if the document is no graph at all */
    public static Review of(XmlElement document, Map<String, String> parameterValues) {
        Findings findings = Findings.none();
        Map<String, Schema> schemas = new LinkedHashMap<>();
        for (Draft draft : Plan.check(document, parameterValues, findings).drafts()) {
            if (draft.output != null && !draft.name().isEmpty()) {
                schemas.putIfAbsent(draft.name(), draft.output.schema());
            }
        }
        return new Review(schemas, findings.worthTelling());
    }
}
