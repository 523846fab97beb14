package dev.carousel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.carousel.bus.Host;
import dev.carousel.server.Server;
import jakarta.jms.Connection;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The airport sample on a whole server, set up as its README says. */
@Timeout(120)
class AirportTest {
    private static final Path SAMPLE = Installation.samples().resolve("airport");

    private final HttpClient http = HttpClient.newHttpClient();

    @TempDir
    Path home;

    @Test
    void aBagIsLostAndFoundOverEveryTransport() throws Exception {
        try (Server server = Server.start(Host.local(home));
                Connection broker = new ActiveMQConnectionFactory(server.brokerUri()).createConnection()) {
            // The probes are all lost, and must not add up to a dead antenna.
            server.deploy(SAMPLE, Map.of("travelTime", "300ms", "crowd", "100", "lateness", "100ms", "idle", "500ms"));
            Session session = broker.createSession(Session.AUTO_ACKNOWLEDGE);
            MessageConsumer alerts = session.createConsumer(session.createQueue("airport-alerts"));
            broker.start();
            fillTheAntennaTable(server);

            post(server.uri().resolve("/services/airport"), "text/xml", """
                    <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>
                      <a:CheckIns_MsgObj xmlns:a="urn:carousel:airport">
                        <bag>B7</bag><flight>XY12</flight><checkedInAt>%s</checkedInAt>
                      </a:CheckIns_MsgObj>
                    </s:Body></s:Envelope>""".formatted(Instant.now()));
            String missing = next(alerts, "B7");
            assertThat(missing).contains("\"output\":\"Missing\"", "never read", "\"missed\":\"1,2,3,4\"");
            eventually(() -> assertThat(sql("SELECT bag FROM search_list")).contains("B7"));

            session.createProducer(session.createQueue("airport-reads")).send(session.createTextMessage(read("B7", 4)));
            String found = next(alerts, "B7");
            assertThat(found).contains("\"output\":\"Found\"", "XY12", "make-up");
            eventually(() -> assertThat(Files.readAllLines(home.resolve("out/airport/alerts.log")))
                    .contains(missing, found));
            eventually(() -> assertThat(sql("SELECT bag FROM search_list")).doesNotContain("B7"));
        }
    }

    /** The table is polled, so a probe is read until its alert shows that the graph has the rows. */
    private void fillTheAntennaTable(Server server) throws Exception {
        List<String> statements = Pattern.compile("carousel sql .*\"((CREATE|INSERT) .*)\"")
                .matcher(Files.readString(SAMPLE.resolve("README.md")))
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(statements).hasSize(2).allSatisfy(this::sql);
        int[] probes = {0};
        Awaitility.await()
                .pollInterval(Duration.ofSeconds(1))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> {
                    post(server.uri().resolve("/events/airport/reads"), "application/json", read("P" + probes[0]++, 1));
                    assertThat(sql("SELECT bag FROM search_list")).containsPattern("P\\d");
                });
    }

    private String sql(String statement) {
        Cli run = Cli.run("sql", "--home", home, statement);
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out();
    }

    private void post(URI address, String type, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(address)
                .header("Content-Type", type)
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        HttpResponse<String> answer = http.send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(202);
    }

    private static String read(String bag, int antenna) {
        return "{\"bag\":\"%s\",\"antenna\":%d,\"readAt\":\"%s\"}".formatted(bag, antenna, Instant.now());
    }

    private static String next(MessageConsumer alerts, String bag) throws Exception {
        String row;
        do {
            row = alerts.receive().getBody(String.class);
        } while (!row.contains("\"bag\":\"" + bag + "\""));
        return row;
    }

    private static void eventually(ThrowingRunnable assertion) {
        Awaitility.await().atMost(Duration.ofSeconds(30)).untilAsserted(assertion);
    }
}
