package dev.carousel.legacy;

import static dev.carousel.legacy.Iep.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.carousel.source.Problem;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each of IEP's operators becomes. */
class OperatorsTest {
    private static final String COLUMNS = "bag VARCHAR, kilos INTEGER, seen TIMESTAMP, due DATE";
    private static final String TOTAL = "outputSchemaId=total; fromColumnList=SUM(kilos); toColumnList=total";
    private static final String DECLARED = "<column name='total' type='bigint'/>";

    /** @param becomes the operator's XML on one line, with single quotes */
    record Case(String type, String properties, String becomes) {}

    static Stream<Case> cases() {
        return Stream.of(sources(), windows(), streams(), relations(), sinks()).flatMap(List::stream);
    }

    private static List<Case> sources() {
        String select = "outputSchemaId=total; fromColumnList=\"APP\".W.KG; toColumnList=total; fromClause=\"APP\".W";
        String polling = select + "; pollingInterval=2; pollingIntervalTimeUnit=minute; pollingRecordSize=50";
        return List.of(
                new Case(
                        "StreamInput",
                        "outputSchemaId=total; x=12; y=40; z=3",
                        "<input-stream name='It' x='12' y='40'>" + DECLARED + "</input-stream>"),
                new Case(
                        "TableInput",
                        "outputSchemaId=total; isGlobal=true; globalId=LIMITS",
                        "<table-input name='It' table='LIMITS' shared='true'>" + DECLARED + "</table-input>"),
                new Case(
                        "ExternalTablePollingStream",
                        polling
                                + "; databaseJndiName=jdbc/scales; recordIdentifierColumnsSchema=kg; whereClause=KG > 0",
                        "<polling-stream name='It' database='jdbc/scales' cursor='total' every='2m' limit='50'>"
                                + DECLARED + "SELECT 'APP'.W.KG FROM 'APP'.W WHERE KG > 0</polling-stream>"),
                new Case(
                        "ExternalTablePollingStream",
                        polling + " ; isDeleteRecords=true; databaseJndiName=jdbc/iepseDerbyNonXA",
                        "<polling-stream name='It' cursor='total' every='2m' limit='50' delete-from='&quot;APP&quot;.W'>"
                                + DECLARED + "SELECT 'APP'.W.KG FROM 'APP'.W</polling-stream>"),
                new Case(
                        "ReplayStream",
                        "outputSchemaId=when; fromColumnList=LOG.EMS_TIMESTAMP; toColumnList=at; fromClause=LOG\\MORE;"
                                + " recordIdentifierColumnsSchema=when; isPreserveLastFetchedRecord=false",
                        "<replay-stream name='It' cursor='at' resume='false'><column name='at' type='timestamp'/>"
                                + "SELECT LOG.EMS_TIMESTAMP FROM LOG, MORE</replay-stream>"));
    }

    private static List<Case> windows() {
        return List.of(
                onStream("TimeBasedWindow", "size=1.5; unit=minute", "time-window", " size='90s'"),
                onStream("TimeBasedWindow", "size=2; unit=week", "time-window", " size='14d'"),
                onStream("TimeBasedWindow", "size=0.0126", "time-window", " size='13ms'"),
                onStream("TupleBasedWindow", "size=3.0", "tuple-window", " size='3'"),
                onStream("PartitionedWindow", "attributeList=bag\\due; size=1", "partitioned-window", " key='bag due'"),
                onStream(
                        "AttributeBasedWindow",
                        "attribute=kilos; size=2.50",
                        "attribute-window",
                        " attribute='kilos' size='2.5'"),
                onStream(
                        "AttributeBasedWindow",
                        "attribute=SEEN; size=120",
                        "attribute-window",
                        " attribute='SEEN' size='2m'"),
                onStream(
                        "AttributeBasedWindow",
                        "attribute=due; size=3",
                        "attribute-window",
                        " attribute='due' size='3d'"),
                onStream(
                        "GapWindow",
                        "outputSchemaId=total; attribute=kilos; attributeList=bag; start=1",
                        "gap-window",
                        " sequence='kilos' key='bag'"));
    }

    private static List<Case> streams() {
        String summing = ">SELECT SUM(kilos) AS total FROM Reads";
        return List.of(
                new Case(
                        "StreamProjectionAndFilter",
                        "inputIdList=in; staticInputIdList=win; outputSchemaId=total; fromColumnList=Recent.kilos;"
                                + " toColumnList=total; fromClause=Reads,Recent; whereClause=Reads.bag = Recent.bag",
                        "<projection-filter name='It' input='Reads' lookup='Recent'>" + DECLARED
                                + "SELECT Recent.kilos AS total FROM Reads, Recent WHERE Reads.bag = Recent.bag</projection-filter>"),
                new Case(
                        "TimeBasedAggregator",
                        "inputIdList=in; size=1; unit=minute; increment=60; incrementUnit=second;"
                                + " start=1969-12-31 16:00:00.000-0800; groupByColumnList=Reads.bag\\Reads.due; "
                                + TOTAL,
                        "<time-aggregator name='It' input='Reads' size='1m'" + summing
                                + " GROUP BY bag, due</time-aggregator>"),
                new Case(
                        "TimeBasedAggregator",
                        "inputIdList=in; size=1; unit=hour; increment=5; start=2009-03-01 08:00:00.000+0100; " + TOTAL,
                        "<time-aggregator name='It' input='Reads' size='1h' every='5s' start='2009-03-01T07:00:00Z'"
                                + summing + "</time-aggregator>"),
                new Case(
                        "TupleBasedAggregator",
                        "inputIdList=in; size=4; increment=2; start=3; " + TOTAL,
                        "<tuple-aggregator name='It' input='Reads' size='4' every='2' start='3'" + summing
                                + "</tuple-aggregator>"),
                onStream(
                        "TupleSerialCorrelation",
                        "outputSchemaId=total; fromColumnList=bag; size=2; increment=1",
                        "tuple-correlation",
                        " columns='bag' size='2'"),
                onStream("Merge", "outputSchemaId=stale", "merge", ""),
                onStream(
                        "ContiguousOrder",
                        "attribute=kilos; attributeList=",
                        "contiguous-order",
                        " sequence='kilos' start='0'"),
                new Case(
                        "InvokeService",
                        "inputIdList=in; outputSchemaId=total; retainAttributeList=bag; responseAttributeList=total",
                        "<invoke-service name='It' input='Reads' retain='bag'><reply name='total' type='bigint'/></invoke-service>"));
    }

    private static List<Case> relations() {
        return List.of(
                new Case(
                        "RelationMap",
                        "inputIdList=win; outputSchemaId=kg; fromColumnList=Recent.kilos; toColumnList=KG; fromClause=Recent",
                        "<relation-map name='It' input='Recent'>SELECT kilos AS KG FROM Recent</relation-map>"),
                new Case(
                        "RelationAggregator",
                        "inputIdList=win; " + TOTAL,
                        "<relation-aggregator name='It' input='Recent'>SELECT SUM(kilos) AS total FROM Recent</relation-aggregator>"),
                new Case("Minus", "inputIdList=win\\old; subtractFrom=old", "<minus name='It' input='Older Recent'/>"),
                new Case("Union", "inputIdList=win\\old", "<union name='It' input='Recent Older'/>"),
                new Case("UnionAll", "inputIdList= old \n win\\\\", "<union-all name='It' input='Older Recent'/>"),
                new Case("Intersect", "inputIdList=win\\old", "<intersect name='It' input='Recent Older'/>"),
                onRelation("Distinct", "x=", "distinct", ""),
                onRelation("Table", "x=", "table", ""),
                onRelation("InsertStream", "x=", "insert-stream", ""),
                onRelation("DeleteStream", "x=", "delete-stream", ""),
                onRelation("RelationStream", "x=", "relation-stream", ""),
                onRelation("NotificationStream", "size=1; unit=day", "notification-stream", " every='1d'"));
    }

    private static List<Case> sinks() {
        String target = "externalIepProcessQualifiedName=gate.Load_iep; externalOperatorName=Bags In; ";
        String sending = "<invoke-stream name='It' input='Reads' graph='gate.Load_iep' to='Bags_In'";
        return List.of(
                onStream("StreamOutput", "multipleEvents=false", "stream-output", ""),
                onRelation("RelationOutput", "includeTimestamp=true", "relation-output", " include-timestamp='true'"),
                onStream(
                        "BatchedStreamOutput",
                        "batchSize=6; maximumDelaySize=10.0; maximumDelayUnit=second",
                        "batched-output",
                        " size='6'"),
                onStream(
                        "SaveStream",
                        "tableName=LOG; databaseJndiName=jdbc/audit",
                        "save-stream",
                        " table='LOG' shared='true' database='jdbc/audit' id-column='ems_seqid' time-column='ems_timestamp'"),
                onRelation(
                        "TableOutput",
                        "isGlobal=true; globalId=NOW",
                        "table-output",
                        " table='NOW' shared='true' id-column='ems_seqid'"),
                onRelation(
                        "TableOutput",
                        "isGlobal=false; globalId=NOW",
                        "table-output",
                        " table='It' id-column='ems_seqid'"),
                new Case(
                        "InvokeStream",
                        target + "inputIdList=in; outputSchemaId=reads; fromClause=Reads;"
                                + " fromColumnList=Reads.bag\\Reads.kilos\\Reads.seen\\Reads.due; toColumnList=bag\\kilos\\seen\\due",
                        sending + "/>"),
                new Case(
                        "InvokeStream",
                        target
                                + "inputIdList=in; outputSchemaId=kg; fromColumnList=kilos; toColumnList=KG; whereClause=kilos > 9",
                        sending + ">SELECT kilos AS KG FROM Reads WHERE kilos > 9</invoke-stream>"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void becomesItsNativeOperator(Case example) {
        String graph = new Iep(COLUMNS)
                .schema("total", "total BIGINT")
                .schema("kg", "KG INTEGER")
                .schema("when", "at TIMESTAMP")
                .operator("TupleBasedWindow", "id=old; name=Older; inputIdList=in; size=9")
                .operator(example.type(), "id=it; name=It; " + example.properties())
                .imported();

        String oneLine =
                graph.replaceAll("(?<=>)\\s*\n\\s*|\\s*\n\\s*(?=<)", "").replaceAll("\\s+", " ");
        assertThat(oneLine.replace('"', '\'')).endsWith(example.becomes() + "</graph>");
    }

    @Test
    void everyTypeHasACase() {
        assertThat(cases().map(Case::type).distinct())
                .hasSize(34)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(SunType.values()).map(type -> type.sunName).toList());
    }

    @Test
    void aSavedTableIsReadWithIepsOwnColumns() {
        Iep process = new Iep("bag VARCHAR")
                .schema("out", "n BIGINT, at TIMESTAMP")
                .operator("SaveStream", "id=save; name=Save; inputIdList=in; tableName=LOG; isPreserveTable=false")
                .operator("TableInput", "id=log; name=Log; outputSchemaId=reads; isGlobal=true; globalId=log")
                .operator(
                        "StreamProjectionAndFilter",
                        "id=it; name=It; inputIdList=in; staticInputIdList=log; outputSchemaId=out; fromClause=Reads,Log;"
                                + " fromColumnList=Log.EMS_SEQID\\Log.EMS_TIMESTAMP; toColumnList=n\\at; whereClause=Log.bag = Reads.bag");

        assertThat(process.rowsOf("It", event("A"), event("B")))
                .containsExactly("{n=1, at=2026-01-01T00:00:00Z}", "{n=2, at=2026-01-01T00:00:01Z}");
        assertThat(process.load().savedTables().get(0).schema().names())
                .containsExactly("bag", "ems_seqid", "ems_timestamp");
        assertThat(process.load().warnings())
                .map(Problem::message)
                .contains("IEP emptied the table LOG at each deployment; here its rows stay");
    }

    private static Case onStream(String type, String properties, String element, String options) {
        return new Case(
                type, "inputIdList=in; " + properties, "<" + element + " name='It' input='Reads'" + options + "/>");
    }

    private static Case onRelation(String type, String properties, String element, String options) {
        return new Case(
                type, "inputIdList=win; " + properties, "<" + element + " name='It' input='Recent'" + options + "/>");
    }
}
