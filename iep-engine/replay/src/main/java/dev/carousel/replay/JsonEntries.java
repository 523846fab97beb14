package dev.carousel.replay;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.carousel.engine.host.OperatorInfo;
import dev.carousel.engine.host.Role;
import dev.carousel.event.BadEventException;
import dev.carousel.event.Event;
import dev.carousel.event.JsonEvents;
import dev.carousel.event.Schema;
import dev.carousel.source.Spelling;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A recording as JSON Lines. */
final class JsonEntries implements EntryReader {
    private static final List<String> KEYS = List.of(
            "data", "input", "at", "service", "call", "reply", "failure", "table", "removed", "added", "restarted");

    private final JsonLines lines;
    private final Ports ports;
    private final ArrivalTimes times = new ArrivalTimes();

    /** What the current line has, by key. Each is removed as it is used, so that what is left over is a mistake. */
    private final Map<String, @Nullable String> texts = new HashMap<>();

    private final Map<String, byte[]> rows = new HashMap<>();
    private final List<String> unknownKeys = new ArrayList<>();

    JsonEntries(JsonLines lines, Ports ports) {
        this.lines = lines;
        this.ports = ports;
    }

    @Override
    public @Nullable Entry next() throws IOException {
        return lines.next(this::read);
    }

    @Override
    public long line() {
        return lines.line();
    }

    private Entry read(JsonParser parser) throws IOException {
        unknownKeys.clear();
        Event event = null;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            String key = name.toLowerCase(Locale.ROOT);
            if (parser.nextToken() == JsonToken.VALUE_NULL) {
                continue;
            }
            if (key.equals("data") && texts.containsKey("input") && parser.isExpectedStartObjectToken()) {
                // In the usual order of keys the schema is known by now, which saves parsing the event twice.
                event = JsonEvents.readObject(ports.input(texts.get("input")).schema(), parser);
                continue;
            }
            switch (key) {
                case "at", "input", "service", "call", "failure", "table", "restarted" ->
                    texts.put(key, JsonLines.text(parser));
                case "data", "reply", "removed", "added" -> rows.put(key, JsonLines.copy(parser));
                default -> skipUnknown(name, parser);
            }
        }
        Instant at = times.parse(texts.remove("at"));
        Entry entry = event == null
                ? entry(at)
                : new Entry.Arrival(at, ports.input(texts.remove("input")).name(), event);
        if (!texts.isEmpty() || !rows.isEmpty()) {
            String spare = (texts.isEmpty() ? rows : texts).keySet().iterator().next();
            throw new BadEventException(spare + " does not go with the rest of this line, which has one of:"
                    + " input and data; service, call, and reply or failure; table, removed and added; restarted");
        }
        return entry;
    }

    private Entry entry(Instant at) {
        if (texts.remove("restarted", "true")) {
            return new Entry.Restart(at);
        }
        String service = texts.remove("service");
        if (service != null) {
            return answer(at, ports.service(service));
        }
        String table = texts.remove("table");
        if (table != null) {
            OperatorInfo reader = ports.outsideTable(table);
            return new Entry.TableChange(
                    at, reader.name(), events("removed", reader.schema()), events("added", reader.schema()));
        }
        if (rows.containsKey("data") || texts.containsKey("input")) {
            OperatorInfo input = ports.input(texts.remove("input"));
            List<Event> events = events("data", input.schema());
            if (events.size() != 1) {
                throw new BadEventException("expected the fields of one event, as \"data\":{...}");
            }
            return new Entry.Arrival(at, input.name(), events.get(0));
        }
        if (!unknownKeys.isEmpty()) {
            throw new BadEventException(
                    "unknown key " + unknownKeys.get(0) + "; an event's fields go inside \"data\":{...}");
        }
        return new Entry.Tick(at);
    }

    private Entry answer(Instant at, OperatorInfo operator) {
        String call = texts.remove("call");
        if (call == null || !call.matches("\\d{1,18}")) {
            throw new BadEventException("expected the number of the call that is answered, as \"call\":1");
        }
        String failure = texts.remove("failure");
        if (failure != null) {
            return new Entry.Failure(at, operator.name(), Long.parseLong(call), failure);
        }
        if (!rows.containsKey("reply")) {
            throw new BadEventException("expected the service's answer, as \"reply\":[...] or \"failure\":\"...\"");
        }
        Schema reply = ((Role.Service) operator.role()).reply();
        return new Entry.Reply(at, operator.name(), Long.parseLong(call), events("reply", reply));
    }

    private List<Event> events(String key, Schema schema) {
        byte[] json = rows.remove(key);
        try {
            return json == null ? List.of() : JsonEvents.read(schema, json);
        } catch (BadEventException e) {
            throw key.equals("data") ? e : e.in(key);
        }
    }

    /** Another program's key is ignored, but one of ours that is misspelt would lose what it holds. */
    private void skipUnknown(String key, JsonParser parser) throws IOException {
        if (Spelling.closest(key, KEYS).isPresent()) {
            throw new BadEventException("unknown key " + key + Spelling.hint(key, KEYS));
        }
        unknownKeys.add(key);
        parser.skipChildren();
    }
}
