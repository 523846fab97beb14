package dev.carousel.legacy;

import dev.carousel.engine.catalogue.Catalogue;
import dev.carousel.engine.catalogue.OperatorType;
import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.SourceText;
import dev.carousel.source.Spelling;
import java.util.List;
import java.util.stream.Stream;

/** IEP's operators, and what each is called here. */
enum SunType {
    INPUT_STREAM("StreamInput", "input-stream", Columns.OWN),
    TABLE_INPUT("TableInput", "table-input", Columns.OWN),
    POLLING_STREAM("ExternalTablePollingStream", "polling-stream", Columns.OWN),
    REPLAY_STREAM("ReplayStream", "replay-stream", Columns.OWN),
    TIME_WINDOW("TimeBasedWindow", "time-window", Columns.INHERITED),
    TUPLE_WINDOW("TupleBasedWindow", "tuple-window", Columns.INHERITED),
    PARTITIONED_WINDOW("PartitionedWindow", "partitioned-window", Columns.INHERITED),
    ATTRIBUTE_WINDOW("AttributeBasedWindow", "attribute-window", Columns.INHERITED),
    GAP_WINDOW("GapWindow", "gap-window", Columns.OWN),
    PROJECTION_FILTER("StreamProjectionAndFilter", "projection-filter", Columns.OWN),
    TIME_AGGREGATOR("TimeBasedAggregator", "time-aggregator", Columns.OWN),
    TUPLE_AGGREGATOR("TupleBasedAggregator", "tuple-aggregator", Columns.OWN),
    TUPLE_CORRELATION("TupleSerialCorrelation", "tuple-correlation", Columns.OWN),
    MERGE("Merge", "merge", Columns.INHERITED),
    CONTIGUOUS_ORDER("ContiguousOrder", "contiguous-order", Columns.INHERITED),
    INVOKE_SERVICE("InvokeService", "invoke-service", Columns.OWN),
    RELATION_MAP("RelationMap", "relation-map", Columns.OWN),
    RELATION_AGGREGATOR("RelationAggregator", "relation-aggregator", Columns.OWN),
    DISTINCT("Distinct", "distinct", Columns.INHERITED),
    UNION_ALL("UnionAll", "union-all", Columns.INHERITED),
    UNION("Union", "union", Columns.INHERITED),
    INTERSECT("Intersect", "intersect", Columns.INHERITED),
    MINUS("Minus", "minus", Columns.INHERITED),
    TABLE("Table", "table", Columns.INHERITED),
    INSERT_STREAM("InsertStream", "insert-stream", Columns.INHERITED),
    DELETE_STREAM("DeleteStream", "delete-stream", Columns.INHERITED),
    RELATION_STREAM("RelationStream", "relation-stream", Columns.INHERITED),
    NOTIFICATION_STREAM("NotificationStream", "notification-stream", Columns.INHERITED),
    STREAM_OUTPUT("StreamOutput", "stream-output", Columns.INHERITED),
    BATCHED_OUTPUT("BatchedStreamOutput", "batched-output", Columns.INHERITED),
    RELATION_OUTPUT("RelationOutput", "relation-output", Columns.INHERITED),
    SAVE_STREAM("SaveStream", "save-stream", Columns.INHERITED),
    TABLE_OUTPUT("TableOutput", "table-output", Columns.INHERITED),
    INVOKE_STREAM("InvokeStream", "invoke-stream", Columns.OWN);

    /** Whether an operator's schema is its own, or its first input's whatever the file says. */
    enum Columns {
        OWN,
        INHERITED
    }

    final String sunName;
    final String nativeName;
    final Columns columns;

    SunType(String sunName, String nativeName, Columns columns) {
        this.sunName = sunName;
        this.nativeName = nativeName;
        this.columns = columns;
    }

    /** Only the last segment of a path such as /IEP/Operator/Minus counts. */
    static SunType of(SourceText path) {
        SourceText name =
                path.slice(path.value().lastIndexOf('/') + 1, path.value().length());
        List<String> known = Stream.of(values()).map(type -> type.sunName).toList();
        if (!known.contains(name.value())) {
            throw new InvalidSourceException(
                    name.location(), "IEP has no operator type '" + name + "'" + Spelling.hint(name.value(), known));
        }
        return values()[known.indexOf(name.value())];
    }

    OperatorType nativeType() {
        return Catalogue.installed().find(nativeName).orElseThrow();
    }
}
