package dev.carousel.server;

import static dev.carousel.server.Site.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.carousel.bus.Access;
import dev.carousel.bus.Trust;
import dev.carousel.simulator.Prosody;
import dev.carousel.simulator.Pty;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The sample's graph, fed by devices. Each message that has B8 has all its reads, so only B7 can go missing. */
@Timeout(120)
class DeviceReadsTest {
    private static final Path GRAPH = Path.of(System.getProperty("carousel.root"), "samples/missing-luggage/graph.xml");
    private static final String WHOLE_TRIP =
            "[" + String.join(",", read("B8", 1), read("B8", 2), read("B8", 3), read("B8", 4)) + "]";
    private static final String ALERT = "{\"luggageID\":\"B7\",\"lastAntenna\":1}";

    @TempDir
    Path folder;

    @Test
    void readsOverSerialRaiseAnAlertWhileAnotherDeviceSendsGarbage() throws Exception {
        try (Pty antenna = Pty.open();
                Pty broken = Pty.open();
                Site site = new Site(folder)) {
            deploy(site, List.of("serial:" + broken.path(), "serial:" + antenna.path()), "serial:" + antenna.path());

            broken.out().write("{\"luggageID\":\"B9\",\"ante\n\u00ff\u0001\n".getBytes(UTF_8));
            antenna.out().write((WHOLE_TRIP + "\r\n" + read("B7", 1) + "\r\n").getBytes(UTF_8));

            assertThat(new BufferedReader(new InputStreamReader(antenna.in(), UTF_8)).readLine())
                    .contains(ALERT);
            eventually(() -> assertThat(Files.readAllLines(site.home.resolve("logs/bad-messages.jsonl")))
                    .hasSize(2)
                    .allMatch(line -> line.contains("\"by\":\"serial:" + broken.path() + '"')));
            assertThat(site.status("luggage").routes())
                    .filteredOn(route -> route.setAside() > 0)
                    .singleElement()
                    .satisfies(route -> assertThat(route.setAside()).isEqualTo(2));
        }
    }

    @Test
    void readsOverXmppRaiseAnAlert() throws Exception {
        try (Prosody prosody = Prosody.start(List.of("gateway"), List.of("antenna"));
                Site site = new Site(folder, new Access(null, null, Trust.read(prosody.certificate())))) {
            String account = prosody.options("gateway");
            deploy(
                    site,
                    List.of("xmpp:pubsub:pubsub.localhost/reads?publishers=antenna@localhost&" + account),
                    "xmpp:chat:antenna@localhost?" + account);
            try (XmppClient antenna = new XmppClient(prosody, "antenna")) {
                eventually(
                        () -> assertThat(site.status("luggage").routes()).allMatch(route -> route.trouble() == null));
                antenna.publish("reads", WHOLE_TRIP);
                antenna.publish("reads", read("B7", 1));

                eventually(() ->
                        assertThat(antenna.chats).singleElement().asString().contains(ALERT));
            }
        }
    }

    private static void deploy(Site site, List<String> sources, String destination) throws Exception {
        StringBuilder content = new StringBuilder("<graph file='graph.xml'/>");
        sources.forEach(source -> content.append("<route from='" + source + "' to='iep:missing-luggage/AntennaMsg'/>"));
        content.append("<route from='iep:missing-luggage/Alerts' to='" + destination + "'/>");
        Path assembly = site.assembly("luggage", content.toString().replace("&", "&amp;"));
        Files.copy(GRAPH, assembly.resolve("graph.xml"), StandardCopyOption.REPLACE_EXISTING);
        site.server.deploy(assembly, Map.of("travelTime", "200ms"));
    }

    private static String read(String bag, int antenna) {
        return "{\"luggageID\":\"" + bag + "\",\"antennaID\":" + antenna + "}";
    }
}
