package dev.carousel.gateway.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.carousel.gateway.model.Change;
import dev.carousel.gateway.model.Entry;
import dev.carousel.gateway.model.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Each property's past values, by time. It is only an index of the log, so it is written behind, which spares a memory
 * card, and is made anew if its file is lost.
 */
public final class History implements Loop.Job {
    private static final Logger LOG = LoggerFactory.getLogger(History.class);
    private static final Duration SAVE_EVERY = Duration.ofMinutes(1);
    private static final int MAX_UNSAVED_BYTES = 4 << 20;
    private static final int CACHE_MEGABYTES = 4;
    private static final int WANTED_FILL_PERCENT = 50;

    private final Building building;
    private final Path file;
    private final Duration keep;
    private @Nullable Cursor cursor;
    private volatile MVMap<String, String> values;
    private Instant saved = Instant.now();

    public record Point(Instant at, JsonNode value) {}

    public History(Building building, Path file, Duration keep) throws IOException {
        this.building = building;
        this.file = file;
        this.keep = keep;
        this.values = open(file);
    }

    /**
     * The latest values in a stretch of time, ends included, oldest first.
     *
     * @param apart the least time between two of them; zero for all
     */
    public List<Point> read(String unit, String property, Instant from, Instant to, Duration apart, int limit) {
        MVMap<String, String> map = values;
        String prefix = prefix(unit, property);
        String least = key(prefix, from.toEpochMilli(), 0);
        List<Point> points = new ArrayList<>();
        String key = map.floorKey(key(prefix, to.toEpochMilli(), Long.MAX_VALUE));
        while (key != null && key.compareTo(least) >= 0 && points.size() < limit) {
            long millis = HexFormat.fromHexDigitsToLong(key, prefix.length(), prefix.length() + 2 * Long.BYTES);
            String value = map.get(key);
            if (value != null) {
                points.add(new Point(Instant.ofEpochMilli(millis), Json.parse(value.getBytes(UTF_8))));
            }
            key = map.lowerKey(apart.isZero() ? key : key(prefix, millis - apart.toMillis() + 1, 0));
        }
        Collections.reverse(points);
        return points;
    }

    @Override
    public void await() throws InterruptedException {
        if (cursor != null) {
            building.recent().await(cursor.position(), SAVE_EVERY);
        }
    }

    @Override
    public void work() throws IOException {
        if (values.getStore().isClosed()) {
            end();
            values = open(file);
        }
        if (cursor == null) {
            cursor = new Cursor(building, marks().getOrDefault("next", 1L));
        }
        cursor.read().forEach(this::add);
        marks().put("next", cursor.position());
        MVStore store = values.getStore();
        if (saved.plus(SAVE_EVERY).isBefore(Instant.now()) || store.getUnsavedMemory() > MAX_UNSAVED_BYTES) {
            forgetOld();
            store.commit();
            store.compact(WANTED_FILL_PERCENT, MAX_UNSAVED_BYTES);
            saved = Instant.now();
        }
    }

    @Override
    public void end() throws IOException {
        Cursor leaving = cursor;
        cursor = null;
        try (leaving) {
            values.getStore().close();
        }
    }

    private void add(Entry entry) {
        if (entry.change() instanceof Change.Update update) {
            values.put(
                    key(prefix(update.unit(), update.property()), entry.at().toEpochMilli(), entry.seq()),
                    update.value().toString());
        } else if (entry.change() instanceof Change.Removed removed) {
            removeBetween(removed.unit() + "/", removed.unit() + "/" + Character.MAX_VALUE);
        }
    }

    /** It goes by the keys, since a property that a unit no longer announces has values too. */
    private void forgetOld() {
        long oldest = Instant.now().minus(keep).toEpochMilli();
        String key = values.firstKey();
        while (key != null) {
            String prefix = key.substring(0, key.lastIndexOf('/') + 1);
            removeBetween(prefix, key(prefix, oldest, 0));
            key = values.higherKey(prefix + Character.MAX_VALUE);
        }
    }

    private void removeBetween(String first, String last) {
        values.cursor(first, last, false).forEachRemaining(values::remove);
    }

    private MVMap<String, Long> marks() {
        return values.getStore().openMap("marks");
    }

    private static String prefix(String unit, String property) {
        return unit + "/" + property + "/";
    }

    private static String key(String prefix, long millis, long seq) {
        return prefix
                + HexFormat.of().toHexDigits(Math.max(0, millis))
                + HexFormat.of().toHexDigits(seq);
    }

    private static MVMap<String, String> open(Path file) throws IOException {
        MVStore.Builder store = new MVStore.Builder()
                .fileName(file.toString())
                .autoCommitDisabled()
                .autoCommitBufferSize(0)
                .cacheSize(CACHE_MEGABYTES)
                .compress();
        try {
            return store.open().openMap("values");
        } catch (MVStoreException e) {
            LOG.warn("{} cannot be read, and is made anew from the log: {}", file, e.getMessage());
            Files.deleteIfExists(file);
            return store.open().openMap("values");
        }
    }
}
