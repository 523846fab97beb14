package dev.carousel.jms;

import dev.carousel.bus.UnavailableException;
import dev.carousel.bus.binding.Inlet;
import dev.carousel.event.BadEventException;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Feeds an inlet from a queue or a topic, in order, on a thread of its own. The messages that are waiting go to the
 * graph together and are acknowledged together afterwards, which a listener container, taking one at a time, cannot do.
 */
final class Listener implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final int MAX_GROUP = 500;
    private static final int MAX_GROUP_BYTES = 1 << 20;
    private static final long POLL_MILLIS = 100;
    private static final long RETRY_MILLIS = 500;
    private static final long FIRST_ATTEMPT_MILLIS = 2_000;
    private static final long STOP_MILLIS = 15_000;

    private final JmsAddress address;
    private final ConnectionFactory connections;
    private final Inlet inlet;
    private final Thread thread;
    private final CountDownLatch attempted = new CountDownLatch(1);
    private final CountDownLatch closed = new CountDownLatch(1);
    private String trouble = "";

    private Listener(JmsAddress address, ConnectionFactory connections, Inlet inlet) {
        this.address = address;
        this.connections = connections;
        this.inlet = inlet;
        this.thread = new Thread(this::run, address.toString());
    }

    /** Returns once subscribed, so that a topic's next message is not missed, unless the broker is out of reach. */
    static Listener start(JmsAddress address, ConnectionFactory connections, Inlet inlet) {
        Listener listener = new Listener(address, connections, inlet);
        listener.thread.setDaemon(true);
        listener.thread.start();
        await(listener.attempted, FIRST_ATTEMPT_MILLIS);
        return listener;
    }

    /** Lets messages that the graph is taking be acknowledged. All others stay with the broker. */
    @Override
    public void close() {
        closed.countDown();
        try {
            thread.join(STOP_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        do {
            try (Link link = Link.open(connections, address.subscription().map(name -> "carousel-" + name))) {
                MessageConsumer consumer = subscribe(link);
                attempted.countDown();
                consume(link, consumer);
            } catch (JMSException e) {
                report("is out of reach: " + e.getMessage());
            } catch (RuntimeException e) {
                report("failed: " + e);
            }
            attempted.countDown();
        } while (!await(closed, RETRY_MILLIS));
    }

    private MessageConsumer subscribe(Link link) throws JMSException {
        Optional<String> subscription = address.subscription();
        return subscription.isPresent()
                ? link.session().createDurableSubscriber((Topic) address.destination(), subscription.get())
                : link.session().createConsumer(address.destination());
    }

    private void consume(Link link, MessageConsumer consumer) throws JMSException {
        int suspects = 0;
        while (closed.getCount() > 0) {
            List<Received> group = receive(consumer, suspects > 0 ? 1 : MAX_GROUP);
            if (group.isEmpty()) {
                continue;
            }
            try {
                if (!deliver(group)) {
                    return;
                }
            } catch (BadEventException e) {
                if (group.size() > 1) {
                    // None was taken. They come again one at a time, to tell the bad from the good.
                    link.session().rollback();
                    suspects = group.size();
                    continue;
                }
                deadLetter(link, group.get(0), String.valueOf(e.getMessage()));
            }
            link.session().commit();
            suspects = Math.max(0, suspects - 1);
            trouble = "";
        }
    }

    private static List<Received> receive(MessageConsumer consumer, int limit) throws JMSException {
        List<Received> group = new ArrayList<>();
        long bytes = 0;
        Message message = consumer.receive(POLL_MILLIS);
        while (message != null) {
            Received received = new Received(message);
            group.add(received);
            bytes += received.size();
            message = group.size() < limit && bytes < MAX_GROUP_BYTES ? consumer.receiveNoWait() : null;
        }
        return group;
    }

    /** Waits for the graph as long as it takes. False means that the listener was closed first. */
    private boolean deliver(List<Received> group) {
        do {
            try {
                inlet.deliver(port -> group.stream()
                        .flatMap(received -> received.read(port).stream())
                        .toList());
                return true;
            } catch (UnavailableException e) {
                report("is waiting: " + e.getMessage());
            }
        } while (!await(closed, RETRY_MILLIS));
        return false;
    }

    private void deadLetter(Link link, Received bad, String reason) throws JMSException {
        link.producer().send(address.deadLetters(), bad.asDeadLetter(address, reason));
        LOG.warn(
                "a message from {} goes to the queue {}: {}",
                address,
                address.deadLetters().getQueueName(),
                reason);
    }

    /** Says it once, however long it lasts. */
    private void report(String news) {
        if (!news.equals(trouble) && closed.getCount() > 0) {
            LOG.warn("{} {}", address, news);
        }
        trouble = news;
    }

    private static boolean await(CountDownLatch latch, long millis) {
        try {
            return latch.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
