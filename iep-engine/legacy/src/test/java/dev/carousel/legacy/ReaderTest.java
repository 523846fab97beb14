package dev.carousel.legacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of the file, and where its mistakes are shown. */
class ReaderTest {
    @Test
    void anOldFileInNoOrderIsWrittenInTheOrderOfItsFlow() {
        String old = """
                <component name="Plan" type="/IEP/Model/Plan">
                  <documentation> Weighs bags. </documentation>
                  <import location="Scales.wsdl"/>
                  <property name="version" value="5.0"/>
                  <component name="Links">
                    <component name="link0"><property name="from" value="o7"/><property name="to" value="o2"/></component>
                  </component>
                  <component name="Operators" type="junk">
                    <component name="o7" type="/IEP/External/StreamOutput">
                      <documentation>Over "23" &amp; more:
                costs ${fee}</documentation>
                      <property name="name" value="Heavy"/><property name="inputIdList" value="o4"/>
                      <property name="topoScore" value="0"/><property name="inputType" value="stream"/>
                    </component>
                    <component name="o4" type="StreamProjectionAndFilter">
                      <property name="name" value="Over"/><property name="inputIdList" value="o2"/>
                      <property name="outputSchemaId" value="copy"/>
                      <property name="fromColumnList" value="scale.kilos\\"/><property name="toColumnList" value="kilos"/>
                      <property name="fromClause" value="Scale"/><property name="whereClause" value="23 &lt; Scale.kilos"/>
                    </component>
                    <component name="o2" type="/IEP/Input/StreamInput">
                      <property name="name" value="Scale"/><property name="outputSchemaId" value="weights"/>
                      <property name="x" value="30"/><property name="y" value="80"/>
                      <property name="description" value="At check-in"/>
                    </component>
                  </component>
                  <component name="Schemas">
                    <component name="weights" type="weights">
                      <component name="renamed">
                        <property name="name" value="kilos"/><property name="type" value="float"/>
                        <property name="comment" value="With its tray"/>
                      </component>
                    </component>
                    <component name="copy"><component name="kilos"><property name="type" value="DOUBLE"/></component></component>
                    <component name="unused"><component name="x"><property name="type" value="BLOB"/></component></component>
                  </component>
                </component>
                """;

        assertThat(Iep.imported(old)).isEqualTo("""
                <?xml version="1.0" encoding="UTF-8"?>
                <graph xmlns="urn:carousel:graph:1" name="Bags_iep" description="Weighs bags.">
                  <input-stream name="Scale" x="30" y="80" description="At check-in">
                    <column name="kilos" type="double" description="With its tray"/>
                  </input-stream>

                  <projection-filter name="Over" input="Scale">
                    <![CDATA[
                    SELECT kilos
                    FROM Scale
                    WHERE 23 < kilos
                    ]]>
                  </projection-filter>

                  <stream-output name="Heavy" input="Over" description="Over &quot;23&quot; &amp; more:&#10;costs $${fee}"/>
                </graph>
                """);
    }

    @Test
    void aGraphIsNamedAsItsProcessWas() {
        assertThat(new Iep("bag VARCHAR").load().name()).isEqualTo("hall.Bags_iep");
        assertThat(IepFormat.processId("hall\\east/My Bags.iep")).isEqualTo("hall.east.My Bags_iep");
        assertThat(IepFormat.graphName("hall.east.My Bags_iep")).isEqualTo("hall.east.My_Bags_iep");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Minsu | inputIdList=win | [Minsu] IEP has no operator type 'Minsu'; did you mean Minus?
            Merge | inputIdList=in\\o9 | [o9] no operator has the id o9
            Merge | inputIdList=gate.o1 | [gate.o1] it reads o1 of another process, gate,
            Merge | inputIdList=it | [it] it is fed by its own output
            Merge | inputIdList= | [<component type=] no stream is connected to its input
            Merge | inputIdList=in\\win | [win] merge takes a stream, but Recent is a relation
            Minus | inputIdList=win; subtractFrom=in | [in] subtractFrom names in, which is not one of its inputs
            StreamInput | outputSchemaId= | [<component type=] it has no columns
            StreamInput | outputSchemaId=gone | [gone] there is no schema gone
            StreamOutput | inputIdList=in; includeTimestamp=yes | [yes] includeTimestamp: 'yes' is not true or false
            TupleBasedWindow | inputIdList=in | [<component type=] the property size has no value
            TupleBasedWindow | inputIdList=in; size=2.5 | [2.5] size: '2.5' is not a whole number
            TimeBasedWindow | inputIdList=in; size=1,5 | [1,5] '1,5' is not a number
            TimeBasedWindow | inputIdList=in; size=0 | [0] a length of time must be more than zero
            TimeBasedWindow | inputIdList=in; size=1; unit=minuet | [minuet] 'minuet' is not a unit of time; did you mean minute?
            PartitionedWindow | inputIdList=in; size=1; attributeList=bag\\gate | [gate] Reads has no column gate
            RelationMap | inputIdList=win; outputSchemaId=reads; fromColumnList=bag; toColumnList=bug | [bug] its schema has no column bug; did you mean bag?
            RelationMap | inputIdList=win; outputSchemaId=reads; fromColumnList=bag\\1; toColumnList=bag | [bag] fromColumnList has 2 items and toColumnList 1
            RelationMap | inputIdList=win; outputSchemaId=reads; fromColumnList=bag; toColumnList=bag; whereClause=1 < 2 AND UCASE(Recent.bag) = bog | [bog]
            """)
    void aMistakeIsShownWhereItStands(String type, String properties, String expected) {
        Iep process = new Iep("bag VARCHAR").operator(type, "id=it; name=It; " + properties);

        assertThat(process.mistakes()).singleElement().asString().startsWith(expected);
    }

    @Test
    void eachOperatorsMistakeIsShownOnceAndNotAgainDownstream() {
        Iep process = new Iep("bag VARCHAR")
                .schema("odd", "photo BLOB")
                .operator("StreamInput", "id=a; name=A; outputSchemaId=odd")
                .operator("StreamOutput", "id=b; name=B; inputIdList=a")
                .operator("Merge", "id=in; name=Twin");

        assertThat(process.mistakes())
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("[BLOB] no column holds the type BLOB"),
                        second -> assertThat(second).matches("\\[in] the operator on line \\d+ has the id in too"));
    }

    @Test
    void aProcessWithoutItsOperatorsSectionIsRefused() {
        assertThatThrownBy(() -> Iep.load("<component name='Plan'/>"))
                .hasMessageStartingWith("Bags.iep:1:1: error: the process has no component named Operators");
    }
}
