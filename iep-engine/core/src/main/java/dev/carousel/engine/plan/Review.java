package dev.carousel.engine.plan;

import dev.carousel.engine.host.OperatorInfo;
import dev.carousel.event.Schema;
import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.Problem;
import dev.carousel.source.XmlElement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the checker makes of a graph that is not to be run, and may have mistakes. It finds exactly what {@link Plan}
 * does, and far sooner if it has seen most of the graph before.
 *
 * @param operators those that passed, in the file's order; all of them unless there is an error
 * @param schemas by name, what each operator gives, as far as that can be told in spite of the mistakes
 * @param problems the errors, or the warnings if there are none
 */
public record Review(String name, List<OperatorInfo> operators, Map<String, Schema> schemas, List<Problem> problems) {
    private static final RememberedDefinitions DEFINITIONS = new RememberedDefinitions();

    /** @throws InvalidSourceException if the document is no graph at all */
    public static Review of(XmlElement document, Map<String, String> parameterValues) {
        Findings findings = Findings.none();
        Plan.Checked checked = Plan.check(document, parameterValues, findings, DEFINITIONS);
        Map<String, Schema> schemas = new LinkedHashMap<>();
        for (Draft draft : checked.drafts()) {
            if (draft.output != null && !draft.name().isEmpty()) {
                schemas.putIfAbsent(draft.name(), draft.output.schema());
            }
        }
        List<OperatorInfo> operators = checked.drafts().stream()
                .filter(draft -> draft.definition != null)
                .map(Plan::info)
                .toList();
        return new Review(checked.name(), operators, schemas, findings.worthTelling());
    }

    public boolean hasErrors() {
        return problems.stream().anyMatch(Problem::isError);
    }
}
