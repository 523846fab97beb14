package dev.carousel.engine.operator;

import dev.carousel.engine.catalogue.Declaration;
import dev.carousel.engine.catalogue.Definition;
import dev.carousel.engine.catalogue.OperatorType;
import dev.carousel.engine.catalogue.OperatorType.Family;
import dev.carousel.engine.catalogue.Option;
import dev.carousel.engine.catalogue.Syntax;
import dev.carousel.engine.catalogue.ValueType;
import dev.carousel.engine.host.Kind;
import dev.carousel.engine.host.Role;
import dev.carousel.engine.runtime.Operator;
import dev.carousel.event.Column;
import dev.carousel.event.Schema;
import java.time.ZoneId;
import java.util.List;

final class StreamInput {
    private static final Option<ZoneId> ZONE =
            Option.withDefault("zone", ValueType.ZONE, "Z", "The time zone of incoming timestamps that name none.");

    static final OperatorType TYPE = OperatorType.named(
                    "input-stream", Family.SOURCES, "Takes events from outside, each stamped with its time of arrival.")
            .options(ZONE)
            .parts(Syntax.COLUMN)
            .gives(
                    Kind.STREAM,
                    operator -> fedByHost(new Schema(columnsOf(operator), operator.get(ZONE)), new Role.Input()));

    private StreamInput() {}

    static List<Column> columnsOf(Declaration operator) {
        List<Column> columns = operator.settings().columns(Syntax.COLUMN);
        if (columns.isEmpty()) {
            throw operator.settings().mistake("it has no columns; add <column name=\"...\" type=\"varchar\"/>");
        }
        return columns;
    }

    /** The run itself emits the events of such an operator, so it has no behaviour. */
    static Definition fedByHost(Schema schema, Role role) {
        return Definition.of(schema, context -> new Operator() {}).as(role);
    }
}
