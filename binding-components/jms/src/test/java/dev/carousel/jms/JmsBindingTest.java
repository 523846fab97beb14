package dev.carousel.jms;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.carousel.bus.Address;
import dev.carousel.bus.Direction;
import dev.carousel.bus.Host;
import dev.carousel.bus.Port;
import dev.carousel.bus.UnavailableException;
import dev.carousel.bus.testing.TestBus;
import dev.carousel.event.Column;
import dev.carousel.event.ColumnType;
import dev.carousel.event.OutputRow;
import dev.carousel.event.Schema;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Topic;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.activemq.broker.BrokerPlugin;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.security.SimpleAuthenticationPlugin;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(90)
class JmsBindingTest {
    private static final Schema READ =
            Schema.of(new Column("bag", ColumnType.VARCHAR, true), new Column("antenna", ColumnType.INTEGER));
    private static final Port READS = new Port("belt", "Reads", READ, Port.Trait.INPUT);
    private static final Port ALERTS = new Port("belt", "Alerts", READ, Port.Trait.OUTPUT);

    @TempDir
    Path home;

    private JmsBinding binding;
    private TestBus bus;
    private Client client;

    @BeforeEach
    void start() throws Exception {
        binding = new JmsBinding();
        bus = new TestBus(Host.local(home), List.of(READS, ALERTS), binding);
        client = new Client(binding.brokerUri());
    }

    @AfterEach
    void stop() throws Exception {
        client.close();
        bus.close();
    }

    @Test
    void readsTextAndBytesAsJsonOrXml() throws Exception {
        readFrom("jms:queue:reads");
        BytesMessage bytes = client.session.createBytesMessage();
        bytes.writeBytes("<Reads_MsgObj><bag>E</bag></Reads_MsgObj>".getBytes(UTF_16));

        client.send("reads", read("A"), "[" + read("B") + "," + read("<C>") + "]");
        client.send(
                "reads", "\n<?xml version='1.0' encoding='ISO-8859-1'?><Reads_MsgObj><bag>Zoë</bag></Reads_MsgObj>");
        client.send(client.session.createQueue("reads"), bytes);

        awaitBags("A", "B", "<C>", "Zoë", "E");
    }

    @Test
    void aMalformedMessageGoesToTheDeadLetterQueueAndBlocksNothing() throws Exception {
        Message malformed = client.session.createTextMessage("{\"bag\":\"X\",\"antenna\":\"two\"}");
        malformed.setStringProperty("site", "T2");
        client.send("reads", read("m1"));
        client.send(client.session.createQueue("reads"), malformed);
        client.send("reads", read("m2"));

        readFrom("jms:queue:reads");

        awaitBags("m1", "m2");
        Message letter = client.take("DLQ.reads");
        assertThat(letter.getBody(String.class)).isEqualTo(malformed.getBody(String.class));
        assertThat(letter.getStringProperty("carouselReason")).startsWith("field antenna: 'two' is not an integer");
        assertThat(letter.getStringProperty("carouselSource")).isEqualTo("jms:queue:reads");
        assertThat(letter.getStringProperty("carouselMessageId")).isEqualTo(malformed.getJMSMessageID());
        assertThat(letter.getStringProperty("site")).isEqualTo("T2");
        bus.undeploy("in");
        assertThat(client.depth("reads") + client.depth("DLQ.reads")).isZero();
    }

    @Test
    void aBacklogWithBadMessagesKeepsItsOrder() throws Exception {
        for (int i = 0; i < 700; i++) {
            client.send("reads", i % 100 == 50 ? "bad " + i : read("B" + i));
        }

        readFrom("jms:queue:reads?deadLetters=rejects");

        awaitBags(IntStream.range(0, 700)
                .filter(i -> i % 100 != 50)
                .mapToObj(i -> "B" + i)
                .toArray(String[]::new));
        bus.undeploy("in");
        assertThat(client.depth("rejects")).isEqualTo(7);
    }

    @Test
    void objectsAndBadBytesAreSetAsideUnchanged() throws Exception {
        readFrom("jms:queue:reads");
        BytesMessage bytes = client.session.createBytesMessage();
        bytes.writeBytes(new byte[] {1, 2, -1});

        client.send(client.session.createQueue("reads"), client.session.createObjectMessage(read("A")));
        client.send(client.session.createQueue("reads"), bytes);

        Message object = client.take("DLQ.reads");
        assertThat(object).isInstanceOf(ObjectMessage.class);
        assertThat(object.getStringProperty("carouselReason")).startsWith("only text and bytes messages are read");
        assertThat(client.take("DLQ.reads").getBody(byte[].class)).containsExactly(1, 2, -1);
        assertThat(bus.received(READS)).isEmpty();
    }

    @Test
    void anUnavailableGraphLeavesMessagesWithTheBroker() throws Exception {
        bus.failWith(new UnavailableException("the graph is stopped"));
        client.send("reads", read("m1"), read("m2"));
        // More deliveries than ActiveMQ would make before it gave a message up.
        for (int attempt = 0; attempt < 8; attempt++) {
            readFrom("jms:queue:reads");
            await().pollDelay(Duration.ofMillis(50)).until(() -> client.depth("reads") == 2);
            bus.undeploy("in");
        }
        readFrom("jms:queue:reads");

        bus.failWith(null);

        awaitBags("m1", "m2");
        assertThat(client.depth("DLQ.reads") + client.depth("ActiveMQ.DLQ")).isZero();
    }

    @Test
    void aNamedSubscriptionKeepsATopicsMessagesWhileTheRouteIsDown() throws Exception {
        Topic topic = client.session.createTopic("reads");
        readFrom("jms:topic:reads?subscription=belt");
        bus.undeploy("in");
        client.send(topic, client.session.createTextMessage(read("kept")));
        readFrom("jms:topic:reads?subscription=belt");
        awaitBags("kept");
        bus.undeploy("in");

        client.send(topic, client.session.createTextMessage(read("missed")));
        readFrom("jms:topic:reads");
        client.send(topic, client.session.createTextMessage("bad"));
        client.send(topic, client.session.createTextMessage(read("live")));

        awaitBags("kept", "live");
        assertThat(client.take("DLQ.reads").getBody(String.class)).isEqualTo("bad");
    }

    @Test
    void rowsArePersistentTextMessagesThatOutlastARestart() throws Exception {
        writeTo("jms:queue:alerts");
        bus.emit(ALERTS, row("A"), row("B"));

        stop();
        start();

        Message first = client.take("alerts");
        assertThat(first.getBody(String.class)).isEqualTo(row("A").toString());
        assertThat(first.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
        assertThat(first.getStringProperty("carouselId")).isEqualTo("id-A");
        assertThat(client.take("alerts").getBody(String.class)).isEqualTo(row("B").toString());
    }

    @Test
    void publishesXmlToATopic() throws Exception {
        MessageConsumer subscriber = client.session.createConsumer(client.session.createTopic("alerts"));
        writeTo("jms:topic:alerts?format=xml");

        bus.emit(ALERTS, row("A"));

        assertThat(subscriber.receive(20_000).getBody(String.class))
                .startsWith("<msgns:Alerts_MsgObj xmlns:msgns=\"urn:carousel:belt\"><bag>A</bag>");
    }

    @Test
    void worksBothWaysWithAnOutsideBrokerThatRestarts() throws Exception {
        BrokerService outside = outsideBroker(0);
        URI uri = URI.create("tcp://127.0.0.1:"
                + outside.getTransportConnectors()
                        .get(0)
                        .getServer()
                        .getSocketAddress()
                        .getPort());
        try {
            String options = "?broker=" + uri + "&amp;user=ann&amp;password=";
            readFrom("jms:queue:reads" + options + "s%26cret");
            writeTo("jms:queue:alerts" + options + "wrong-secret");
            assertThatThrownBy(() -> bus.emit(ALERTS, row("A")))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("password is invalid")
                    .hasMessageNotContaining("wrong-secret");
            bus.undeploy("out");
            writeTo("jms:queue:alerts" + options + "s%26cret");
            bus.emit(ALERTS, row("A"));

            outside.stop();
            assertThatThrownBy(() -> bus.emit(ALERTS, row("B"))).isInstanceOf(UnavailableException.class);
            outside = outsideBroker(uri.getPort());

            bus.emit(ALERTS, row("B"));
            try (Client ann = new Client(uri, "ann", "s&cret")) {
                assertThat(ann.take("alerts").getBody(String.class)).isEqualTo(row("B").toString());
                ann.send("reads", read("C"));
            }
            awaitBags("C");
            assertThat(client.depth("alerts")).isZero();
        } finally {
            outside.stop();
        }
    }

    @Test
    void lendsTheEmbeddedBrokerToUsersRoutes() throws Exception {
        try (CamelContext userRoutes = new DefaultCamelContext()) {
            binding.lendTo(userRoutes);
            userRoutes.start();
            userRoutes.createProducerTemplate().sendBody("jms:queue:notes", "hello");
        }

        assertThat(client.take("notes").getBody(String.class)).isEqualTo("hello");
    }

    @Test
    void listensOnLoopbackAndSaysWhenThePortIsTaken(@TempDir Path other) {
        int port = binding.brokerUri().getPort();

        assertThat(binding.brokerUri()).hasHost("127.0.0.1");
        assertThatThrownBy(() -> EmbeddedBroker.start(other, "127.0.0.1", port))
                .hasMessageStartingWith("cannot listen for JMS on 127.0.0.1:" + port + ": Address already in use");
    }

    @Test
    void checksAnAddress() {
        assertRefused(Direction.IN, "jms:reads", "write jms:queue:NAME or jms:topic:NAME");
        assertRefused(Direction.IN, "jms:queue:a,b", "is not a JMS name");
        assertRefused(Direction.IN, "jms:queue:a?deadLetter=b", "did you mean deadLetters?");
        assertRefused(Direction.IN, "jms:queue:a?deadLetters=a", "must name another queue");
        assertRefused(Direction.IN, "jms:queue:a?subscription=s", "only a topic has a subscription");
        assertRefused(Direction.OUT, "jms:queue:a?broker=vm://other", "broker must be tcp://HOST:PORT");
        assertRefused(Direction.OUT, "jms:queue:a?format=csv", "format cannot be");
    }

    private void assertRefused(Direction direction, String address, String advice) {
        assertThatThrownBy(() -> binding.check(Address.parse(address), direction))
                .hasMessageContaining(advice);
    }

    private static BrokerService outsideBroker(int port) throws Exception {
        BrokerService broker = new BrokerService();
        broker.setBrokerName("outside");
        broker.setPersistent(false);
        broker.setUseJmx(false);
        broker.setUseShutdownHook(false);
        SimpleAuthenticationPlugin users = new SimpleAuthenticationPlugin();
        users.setUserPasswords(Map.of("ann", "s&cret"));
        users.setUserGroups(Map.of("ann", Set.of()));
        broker.setPlugins(new BrokerPlugin[] {users});
        broker.addConnector("tcp://127.0.0.1:" + port);
        broker.start();
        return broker;
    }

    private void readFrom(String address) throws Exception {
        bus.deploy("in", "<route from='" + address + "' to='iep:belt/Reads'/>");
    }

    private void writeTo(String address) throws Exception {
        bus.deploy("out", "<route from='iep:belt/Alerts' to='" + address + "'/>");
    }

    private void awaitBags(String... bags) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(bus.received(READS))
                        .map(event -> event.get("bag"))
                        .containsExactly((Object[]) bags));
    }

    private static String read(String bag) {
        return "{\"bag\":\"" + bag + "\"}";
    }

    private static OutputRow row(String bag) {
        return new OutputRow(Instant.EPOCH, "Alerts", "id-" + bag, READ.eventOf(bag, 1), null);
    }
}
