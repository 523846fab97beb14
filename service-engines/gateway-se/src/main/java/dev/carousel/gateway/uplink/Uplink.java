package dev.carousel.gateway.uplink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.carousel.bus.Reasons;
import dev.carousel.bus.Trust;
import dev.carousel.bus.UnavailableException;
import dev.carousel.event.BadEventException;
import dev.carousel.gateway.model.Change;
import dev.carousel.gateway.model.Entry;
import dev.carousel.gateway.model.Json;
import dev.carousel.gateway.model.UnitState;
import dev.carousel.gateway.store.Building;
import dev.carousel.gateway.store.Cursor;
import dev.carousel.gateway.store.Loop;
import dev.carousel.gateway.units.Commands;
import dev.carousel.gateway.units.Tally;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The gateway's end. It dials out, and dials again for as long as it takes. */
public final class Uplink implements Loop.Job {
    private static final Logger LOG = LoggerFactory.getLogger(Uplink.class);
    /** An empty batch shows both ends that the line is alive. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);
    /** Well within what the cloud takes in one message. */
    private static final int BATCH_CHARACTERS = 256 << 10;

    private final Building building;
    private final Commands commands;
    private final Callable<Line> dial;
    private final Tally tally;
    private final Deque<Entry> waiting = new ArrayDeque<>();
    private @Nullable Line line;
    private @Nullable Cursor cursor;

    public Uplink(Building building, Commands commands, URI cloud, String token, Trust trust, Tally tally) {
        HttpClient client = HttpClient.newBuilder().sslContext(trust.context()).build();
        URI uri = URI.create(cloud + "?series=" + building.series().name());
        this.building = building;
        this.commands = commands;
        this.dial = () -> Line.dial(client, uri, token, this::obey);
        this.tally = tally;
    }

    @Override
    public void await() throws Exception {
        try {
            if (line == null || cursor == null) {
                line = dial.call();
                cursor = resume(line.awaitAnswer());
            } else {
                awaitEntries(line, cursor);
            }
            sendBatch(line, cursor);
        } catch (IOException e) {
            end();
            throw e;
        }
    }

    @Override
    public void end() throws IOException {
        waiting.clear();
        if (line != null) {
            line.close();
        }
        line = null;
        Cursor leaving = cursor;
        cursor = null;
        if (leaving != null) {
            leaving.close();
        }
    }

    /** What still holds of the entries that it is too late for goes first, so that the cloud knows every unit. */
    private Cursor resume(long wanted) throws IOException, InterruptedException {
        Cursor resumed = new Cursor(building, Math.max(wanted, building.series().first()));
        List<Entry> kept = resumed.read(Duration.ZERO);
        long first = kept.isEmpty() ? resumed.position() : kept.get(0).seq();
        long missed = resumed.takeMissed();
        if (missed > 0 && wanted > 0) {
            LOG.warn("The cloud has missed {} changes, which were older than the gateway keeps", missed);
        }
        if (Math.max(1, wanted) < first) {
            building.registry().units().stream()
                    .flatMap(UnitState::entries)
                    .filter(entry -> entry.seq() >= wanted
                            && (entry.seq() < first || entry.change() instanceof Change.Announced))
                    .forEach(entry -> waiting.add(new Entry(wanted, entry.at(), entry.change())));
        }
        waiting.addAll(kept);
        return resumed;
    }

    private void awaitEntries(Line open, Cursor log) throws IOException, InterruptedException {
        for (long start = System.nanoTime();
                waiting.isEmpty() && open.isOpen() && System.nanoTime() - start < HEARTBEAT.toNanos(); ) {
            waiting.addAll(log.read(Duration.ofMillis(250)));
        }
    }

    private void sendBatch(Line open, Cursor log) throws IOException, InterruptedException {
        waiting.removeIf(entry -> entry.change() instanceof Change.Command || entry.change() instanceof Change.Relayed);
        ObjectNode batch = Json.object();
        ArrayNode entries = batch.putArray("entries");
        for (int size = 0; !waiting.isEmpty() && size < BATCH_CHARACTERS; ) {
            ObjectNode entry = waiting.remove().toJson();
            entries.add(entry);
            size += entry.toString().length();
        }
        open.send(batch.put(
                "next", waiting.isEmpty() ? log.position() : waiting.element().seq()));
        open.awaitAnswer();
        tally.meter().delivered(entries.size());
    }

    private CompletableFuture<Optional<String>> obey(JsonNode command) {
        try {
            List<String> trail =
                    command.path("trail").valueStream().map(JsonNode::asText).toList();
            return commands.issue(
                            command.path("unit").asText(),
                            command.path("property").asText(),
                            command.path("value"),
                            trail)
                    .result()
                    .thenApply(ended -> Optional.ofNullable(ended.error()));
        } catch (BadEventException | UnavailableException e) {
            return CompletableFuture.completedFuture(Optional.of(Reasons.of(e)));
        }
    }
}
