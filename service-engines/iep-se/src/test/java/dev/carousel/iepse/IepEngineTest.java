package dev.carousel.iepse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.carousel.bus.BusException;
import dev.carousel.bus.Host;
import dev.carousel.bus.UnavailableException;
import dev.carousel.bus.assembly.AssemblyFiles;
import dev.carousel.bus.binding.BindingComponent;
import dev.carousel.bus.component.RouteStatus;
import dev.carousel.bus.container.AssemblyStatus;
import dev.carousel.bus.container.Bus;
import dev.carousel.event.BadEventException;
import dev.carousel.event.OutputRow;
import dev.carousel.store.QueryResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IepEngineTest {
    private static final String GRAPH = """
            <graph xmlns="urn:carousel:graph:1" name="belt">
              <param name="delay" default="1h"/>
              <input-stream name="In"><column name="bag" type="varchar"/></input-stream>
              <save-stream name="Save" input="In" table="seen"/>
              <time-window name="Wait" input="In" size="${delay}"/>
              <delete-stream name="Due" input="Wait"/>
              <stream-output name="Late" input="Due"/>
            </graph>""";
    private static final String NUMBERS = """
            <graph xmlns="urn:carousel:graph:1" name="numbers">
              <input-stream name="In"><column name="bag" type="integer"/></input-stream>
              <projection-filter name="Down" input="In">SELECT bag - 1 AS bag FROM "In" WHERE bag > 0</projection-filter>
              <projection-filter name="Share" input="In">SELECT 12 / bag AS bag FROM "In"</projection-filter>
            </graph>""";
    private static final String BELT = "<graph file='belt.xml'/>" + route("desk:in", "iep:belt/In");
    private static final DeskBinding.Clerk DEAD = rows -> {
        throw new IOException("nobody is there");
    };

    @TempDir
    private Path folder;

    private final DeskBinding desk = new DeskBinding();
    private volatile Duration skipped = Duration.ZERO;
    private IepEngine engine;
    private Bus bus;

    @BeforeEach
    void writeGraphs() throws IOException {
        Files.writeString(folder.resolve("belt.xml"), GRAPH);
        Files.writeString(folder.resolve("numbers.xml"), NUMBERS);
        start(Limits.STANDARD);
    }

    @AfterEach
    void stop() {
        bus.close();
    }

    @Test
    void aDeadlineFiresWithNoFurtherInputAndCarriesItsOwnTime() throws IOException {
        deploy(
                "hall",
                BELT + route("iep:belt/In", "desk:seen") + route("iep:belt/Late", "desk:late"),
                Map.of("DELAY", "200ms"));

        desk.handIn("in", "B7");

        eventually(() -> assertThat(desk.bags("late")).containsExactly("B7"));
        assertThat(desk.rows("late").get(0).at())
                .isEqualTo(desk.rows("seen").get(0).at().plusMillis(200));
    }

    @Test
    void aDeadDestinationBlocksNoOtherAndGetsEverythingInOrderWhenItIsBack() throws IOException {
        desk.clerks.put("dead", DEAD);
        deploy("hall", BELT + route("iep:belt/In", "desk:dead") + route("iep:belt/In", "desk:alive"));

        String[] bags = bags(3000);
        desk.handIn("in", bags);

        eventually(() -> assertThat(desk.bags("alive")).containsExactly((Object[]) bags));
        eventually(() -> assertThat(routeTo("desk:dead"))
                .isEqualTo(new RouteStatus("iep:belt/In", "desk:dead", 0, 3000, 0, "nobody is there")));
        desk.clerks.clear();
        eventually(() -> assertThat(routeTo("desk:dead"))
                .isEqualTo(new RouteStatus("iep:belt/In", "desk:dead", 3000, 0, 0, null)));
        assertThat(desk.bags("dead")).containsExactly((Object[]) bags);
    }

    @Test
    void aSlowDestinationHoldsSendersBackAndADeadOneOverflowsIntoTheLog() throws Exception {
        bus.close();
        start(new Limits(100, Duration.ofMillis(50), 3, 5, Duration.ofSeconds(5)));
        CountDownLatch gate = new CountDownLatch(1);
        desk.clerks.put("out", rows -> {
            gate.await();
            DEAD.inspect(rows);
        });
        deploy("hall", BELT + route("iep:belt/In", "desk:out"));
        desk.handIn("in", "1", "2", "3");
        eventually(() -> assertThat(routeTo("desk:out").waiting()).isEqualTo(3));

        assertThatThrownBy(() -> desk.handIn("in", "4"))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("slow destination");

        gate.countDown();
        eventually(() -> assertThat(routeTo("desk:out").trouble()).isNotNull());
        desk.handIn("in", "4", "5", "6");
        eventually(() -> assertThat(routeTo("desk:out").setAside()).isEqualTo(1));
        assertThat(setAsideLog()).singleElement().asString().contains("already has 5 rows waiting", "\"bag\":\"6\"");
    }

    @Test
    void aRowThatTheNextGraphOrAnOperatorCannotTakeIsSetAsideAndTheRestGoOn() throws IOException {
        deploy(
                "hall",
                BELT + "<graph file='numbers.xml'/>" + route("iep:belt/In", "iep:numbers/In")
                        + route("iep:numbers/Share", "desk:out"));

        desk.handIn("in", "1", "two", "0", "3");

        eventually(() -> assertThat(desk.bags("out")).containsExactly(12, 4));
        eventually(() -> assertThat(status("hall").graphs().get(1).setAside()).isEqualTo(1));
        assertThat(routeTo("iep:numbers/In").setAside()).isEqualTo(1);
        assertThat(setAsideLog())
                .hasSize(2)
                .anySatisfy(line -> assertThat(line).contains("'two' is not an integer"))
                .anySatisfy(line -> assertThat(line).contains("iep:numbers/Share", "\"row\":{\"bag\":0}"));
    }

    @Test
    void anInvokeStreamIsARouteToTheGraphThatItNames() throws IOException {
        Files.writeString(
                folder.resolve("belt.xml"),
                GRAPH.replace(
                        "</graph>",
                        "<invoke-stream name='On' input='Due' graph='numbers' to='In'>SELECT bag FROM Due</invoke-stream></graph>"));
        deploy(
                "hall",
                BELT + "<graph file='numbers.xml'/>" + route("iep:numbers/In", "desk:out"),
                Map.of("delay", "1ms"));

        desk.handIn("in", "7");

        eventually(() -> assertThat(desk.bags("out")).containsExactly(7));
    }

    @Test
    void aDatabaseThatTheServerDoesNotKnowIsRefusedRatherThanLeftSilent() throws IOException {
        Files.copy(
                Path.of(System.getProperty("carousel.root"), "scenarios/operators/polling-stream/graph.xml"),
                folder.resolve("poll.xml"));

        assertThatThrownBy(() -> deploy("hall", "<graph file='poll.xml'/>"))
                .hasMessageContaining("CheckIns: there is no database bookings");
    }

    @Test
    void aDestinationThatRefusesOneRowStillGetsTheOthers() throws IOException {
        desk.clerks.put("out", batch -> {
            if (batch.events().stream().anyMatch(event -> event.get("bag").equals("bad"))) {
                throw new BadEventException("not that one");
            }
        });
        deploy("hall", BELT + route("iep:belt/In", "desk:out"));

        desk.handIn("in", "B1", "bad", "B2");

        eventually(() -> assertThat(desk.bags("out")).containsExactly("B1", "B2"));
    }

    @Test
    void graphsThatFeedEachOtherThroughTinyInboxesDoNotDeadlockAndAStopDrainsThem() throws IOException {
        bus.close();
        start(new Limits(2, Duration.ofMillis(20), 1000, 100_000, Duration.ofSeconds(60)));
        deploy(
                "ring",
                "<graph file='numbers.xml' name='a'/><graph file='numbers.xml' name='b'/>"
                        + route("desk:in", "iep:a/In") + route("iep:a/Down", "iep:b/In")
                        + route("iep:b/Down", "iep:a/In")
                        + route("iep:a/In", "desk:out"));

        desk.handIn("in", IntStream.range(0, 20).mapToObj(unused -> "41").toArray(String[]::new));
        bus.stop("ring");

        assertThat(desk.bags("out")).hasSize(20 * 21);
    }

    @Test
    void closingTheBusDeliversWhatIsOnItsWayThroughSeveralAssemblies() throws IOException {
        deploy("a-second", "<graph file='belt.xml' name='annex'/>" + route("iep:annex/In", "desk:out"));
        deploy("z-first", BELT + route("iep:belt/In", "iep:annex/In"));

        desk.handIn("in", bags(20_000));
        bus.close();

        assertThat(desk.bags("out")).hasSize(20_000);
    }

    @Test
    void aStoppedGraphKeepsItsDeadlinesAndFiresThoseThatPassedWhenItStarts() throws IOException {
        deploy("hall", BELT + route("iep:belt/Late", "desk:late"));
        desk.handIn("in", "B7");
        bus.stop("hall");
        assertThatThrownBy(() -> desk.handIn("in", "B8")).isInstanceOf(UnavailableException.class);

        skipped = Duration.ofHours(2);
        bus.start("hall");

        eventually(() -> assertThat(desk.bags("late")).containsExactly("B7"));
    }

    @Test
    void aReplacementThatFailsKeepsTheOldStateAndOneThatSucceedsSaysWhatItDrops() throws IOException {
        String routes = BELT + route("iep:belt/Late", "desk:late");
        deploy("hall", routes);
        desk.handIn("in", "B7");

        assertThatThrownBy(() -> deploy("hall", routes + route("desk:closed", "iep:belt/In")))
                .isInstanceOf(BusException.class)
                .hasMessageContaining("the desk is closed");

        skipped = Duration.ofHours(2);
        desk.handIn("in", "B8");
        eventually(() -> assertThat(desk.bags("late")).containsExactly("B7"));
        assertThat(deploy("hall", BELT)).containsExactly("the graph belt dropped 1 pending deadline");
        assertThat(savedBags()).containsExactly("B7", "B8");
    }

    @Test
    void waitingRowsPassToTheNextVersionAndAreKeptInTheLogWhenTheirRouteEnds() throws IOException {
        desk.clerks.put("kept", DEAD);
        desk.clerks.put("gone", DEAD);
        deploy("hall", BELT + route("iep:belt/In", "desk:kept") + route("iep:belt/In", "desk:gone"));
        desk.handIn("in", "B7");

        assertThat(deploy("hall", BELT + route("iep:belt/In", "desk:kept")))
                .anySatisfy(loss -> assertThat(loss).startsWith("iep:belt/In -> desk:gone had not delivered 1 row"));

        desk.clerks.clear();
        eventually(() -> assertThat(desk.bags("kept")).containsExactly("B7"));
        assertThat(setAsideLog()).singleElement().asString().contains("desk:gone", "B7");
    }

    @Test
    void anotherAssemblyCanTapAnInnerOperatorOfARunningGraphAndMissesNothingWhileStopped() throws IOException {
        deploy("hall", BELT);
        deploy("audit", route("iep:belt/Wait", "desk:out"));
        desk.handIn("in", "B1");
        bus.stop("audit");
        desk.handIn("in", "B2");
        bus.start("audit");

        eventually(() -> assertThat(desk.bags("out")).containsExactly("B1", "B2"));
        assertThat(desk.rows("out")).allMatch(row -> row.change().added());
    }

    @Test
    void idsAreNeverReusedAndSavedTablesOutlastARestart() throws IOException {
        for (String bag : List.of("B1", "B2")) {
            deploy("hall", BELT + route("iep:belt/In", "desk:out"));
            desk.handIn("in", bag);
            bus.close();
            start(Limits.STANDARD);
        }

        assertThat(desk.rows("out")).extracting(OutputRow::id).containsExactly("belt:1:In-1", "belt:2:In-1");
        assertThat(savedBags()).containsExactly("B1", "B2");
    }

    @Test
    void mistakesInGraphsAndInTheirSettingsComeTogether() throws IOException {
        Files.writeString(folder.resolve("broken.xml"), GRAPH.replace("input=\"Wait\"", "input=\"Wiat\""));

        assertThatThrownBy(() -> deploy("hall", """
                <graph file='belt.xml'><set name='dely' value='1s'/></graph>
                <graph file='belt.xml'/>
                <graph file='broken.xml'/>
                <graph file='number.xml'/>"""))
                .hasMessageContainingAll(
                        "belt.xml has no param dely; did you mean delay?",
                        "assembly.xml:2:14: error: two graphs are named belt",
                        "broken.xml:6:",
                        "there is no file number.xml; did you mean numbers.xml?");
        assertThatThrownBy(() -> deploy(
                        "hall",
                        BELT + "<graph file='numbers.xml'/>" + route("iep:belt/Wait", "iep:numbers/In"),
                        Map.of("x", "1")))
                .hasMessageContainingAll("--set x: no graph has such a param", "Wait is a relation");
    }

    private void start(Limits limits) {
        engine = new IepEngine(limits, () -> Instant.now().plus(skipped));
        bus = Bus.start(
                Host.local(folder.resolve("home")),
                List.of(engine, BindingComponent.of(List.of(desk)).get(0)));
    }

    private List<String> deploy(String name, String content) throws IOException {
        return deploy(name, content, Map.of());
    }

    private List<String> deploy(String name, String content, Map<String, String> parameters) throws IOException {
        Files.writeString(
                folder.resolve("assembly.xml"),
                "<assembly xmlns='urn:carousel:assembly:1' name='" + name + "'>" + content + "</assembly>");
        return bus.deploy(bus.plan(AssemblyFiles.open(folder), parameters), () -> {});
    }

    private AssemblyStatus status(String assembly) {
        return bus.status().stream()
                .filter(status -> status.name().equals(assembly))
                .findFirst()
                .orElseThrow();
    }

    private RouteStatus routeTo(String address) {
        return status("hall").routes().stream()
                .filter(route -> route.to().equals(address))
                .findFirst()
                .orElseThrow();
    }

    private List<String> savedBags() {
        var found = (QueryResult.Rows)
                engine.tables().query("SELECT bag FROM seen ORDER BY _id", 100, Duration.ofSeconds(30));
        return found.rows().stream().map(row -> row.get(0)).toList();
    }

    private List<String> setAsideLog() throws IOException {
        return Files.readAllLines(folder.resolve("home/logs/set-aside.jsonl"));
    }

    private static String route(String from, String to) {
        return "<route from='" + from + "' to='" + to + "'/>";
    }

    private static String[] bags(int count) {
        return IntStream.range(0, count).mapToObj(i -> "B" + i).toArray(String[]::new);
    }

    private static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(assertion);
    }
}
