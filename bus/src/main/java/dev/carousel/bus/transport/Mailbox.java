package dev.carousel.bus.transport;

import dev.carousel.bus.binding.Transport.Listener;
import dev.carousel.bus.binding.Transport.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Holds messages in memory for a listener, where the sender can neither be made to wait nor be asked again. */
public final class Mailbox implements AutoCloseable {
    static final int MAX_MESSAGES = 10_000;
    private static final int MAX_BYTES = 4 << 20;
    private static final int MAX_GROUP = 1_000;
    private static final long BETWEEN_LOOKS_MILLIS = 100;

    private final Listener listener;
    private final Worker worker = new Worker();
    private final Deque<Message> messages = new ArrayDeque<>();
    private long bytes;

    private Mailbox(Listener listener) {
        this.listener = listener;
    }

    public static Mailbox open(String name, Listener listener) {
        Mailbox mailbox = new Mailbox(listener);
        mailbox.worker.start(name, mailbox::run);
        return mailbox;
    }

    public Listener listener() {
        return listener;
    }

    /** When it is full, this waits for a listener that is merely slow. One that takes nothing misses the message. */
    public void put(Message message) {
        if (!add(message)) {
            listener.missed(
                    message,
                    worker.isOpen()
                            ? "nothing is being taken, and " + MAX_MESSAGES + " messages or 4 MiB are waiting already"
                            : "it came as the route stopped");
        }
    }

    /** Hands over what is left, if the listener takes it at once. */
    @Override
    public void close() {
        synchronized (this) {
            worker.stop();
            notifyAll();
        }
        worker.close();
    }

    private synchronized boolean add(Message message) {
        try {
            while (isFull() && !worker.isWaiting() && worker.isOpen()) {
                wait(BETWEEN_LOOKS_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (isFull() || !worker.isOpen()) {
            return false;
        }
        messages.add(message);
        bytes += message.body().length;
        notifyAll();
        return true;
    }

    private boolean isFull() {
        return messages.size() >= MAX_MESSAGES || bytes >= MAX_BYTES;
    }

    private void run() {
        for (List<Message> group = next(); !group.isEmpty(); group = next()) {
            int done = worker.handOver(group, listener);
            group.subList(done, group.size())
                    .forEach(message -> listener.missed(message, "it was still waiting when the route stopped"));
            remove(group.size());
        }
    }

    /** Empty only at the end. */
    private synchronized List<Message> next() {
        try {
            while (messages.isEmpty() && worker.isOpen()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return messages.stream().limit(MAX_GROUP).toList();
    }

    private synchronized void remove(int count) {
        for (int i = 0; i < count; i++) {
            bytes -= messages.remove().body().length;
        }
        notifyAll();
    }
}
