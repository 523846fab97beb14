package dev.carousel.http;

import dev.carousel.bus.UnavailableException;
import dev.carousel.bus.binding.Transport;
import dev.carousel.bus.transport.Worker;
import dev.carousel.source.Durations;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Follows one stream of server-sent events, connecting again from the last id that it has seen. */
final class EventStream implements Runnable {
    private static final Duration SILENCE = Duration.ofSeconds(60);
    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(1);
    private static final long POLL_MILLIS = 100;

    private final Receiver source;
    private final String url;
    private final Transport.Listener listener;
    private final Worker worker;
    private String lastId = "";

    EventStream(Receiver source, String url, Transport.Listener listener, Worker worker) {
        this.source = source;
        this.url = url;
        this.listener = listener;
        this.worker = worker;
    }

    @Override
    public void run() {
        do {
            try {
                follow();
            } catch (UnavailableException e) {
                listener.trouble(e.getMessage());
            } catch (InterruptedException e) {
                return;
            }
        } while (worker.rest(BETWEEN_TRIES));
    }

    private void follow() throws InterruptedException {
        Map<String, String> headers = new HashMap<>(Map.of("Accept", "text/event-stream"));
        if (lastId.matches("[ -~]+")) {
            headers.put("Last-Event-ID", lastId);
        }
        Body body = new Body();
        CompletableFuture<?> call = source.get(headers, answer -> {
            body.status = answer.statusCode();
            return HttpResponse.BodySubscribers.fromSubscriber(body);
        });
        try {
            read(body, call);
        } finally {
            call.cancel(true);
        }
    }

    private void read(Body body, CompletableFuture<?> call) throws InterruptedException {
        EventParser parser = new EventParser(lastId);
        for (long heard = System.nanoTime(); worker.isOpen(); ) {
            boolean ended = call.isDone();
            List<ByteBuffer> part = body.parts.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            if (body.status != 0 && body.status != 200) {
                throw source.failure(body.status, "", false);
            }
            if (part != null) {
                heard = System.nanoTime();
                listener.trouble(null);
                part.forEach(bytes -> parser.read(bytes, this::take));
                lastId = parser.lastId();
                body.askForMore();
            } else if (ended) {
                throw new UnavailableException(url + (body.status == 0 ? " is out of reach" : " has ended its stream"));
            } else if (System.nanoTime() - heard > SILENCE.toNanos()) {
                throw new UnavailableException(url + " has been silent for " + Durations.format(SILENCE));
            }
        }
    }

    private void take(@Nullable String id, byte[] data) {
        worker.handOver(List.of(new Transport.Message(data, id == null ? null : url + " " + id, url, null)), listener);
    }

    /** Takes one part at a time, so that a slow listener holds the other server back. */
    private static final class Body implements Flow.Subscriber<List<ByteBuffer>> {
        final BlockingQueue<List<ByteBuffer>> parts = new LinkedBlockingQueue<>();
        volatile int status;
        private volatile Flow.@Nullable Subscription subscription;

        void askForMore() {
            Objects.requireNonNull(subscription).request(1);
        }

        @Override
        public void onSubscribe(Flow.Subscription given) {
            subscription = given;
            askForMore();
        }

        @Override
        public void onNext(List<ByteBuffer> part) {
            parts.add(part);
        }

        @Override
        public void onError(Throwable failure) {}

        @Override
        public void onComplete() {}
    }
}
