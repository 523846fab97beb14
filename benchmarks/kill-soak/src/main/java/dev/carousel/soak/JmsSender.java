package dev.carousel.soak;

import static java.util.stream.Collectors.joining;

import dev.carousel.server.ServerStatus;
import dev.carousel.soak.Reads.Read;
import java.util.List;

/** Sends to the embedded broker. A message that got no answer is not sent again, as it would get another id. */
final class JmsSender implements Sender {
    private final Reads reads;

    JmsSender(Reads reads) {
        this.reads = reads;
    }

    @Override
    public Line connect(ServerStatus server) throws Exception {
        BrokerQueue queue = new BrokerQueue(server, "reads");
        return new Line() {
            @Override
            public void send() throws Exception {
                List<Read> message = reads.nextMessage("jms");
                queue.send(message.stream().map(JmsSender::json).collect(joining(",", "[", "]")));
                reads.acknowledge(message);
            }

            @Override
            public void close() {
                queue.close();
            }
        };
    }

    private static String json(Read read) {
        return "{\"readID\":\"" + read.id() + "\",\"antennaID\":" + read.antenna() + "}";
    }
}
