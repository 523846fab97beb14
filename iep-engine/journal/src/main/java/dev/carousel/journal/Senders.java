package dev.carousel.journal;

import dev.carousel.journal.file.Decoder;
import dev.carousel.journal.file.Encoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** What senders have sent already: the latest message ids, and how far each route from another graph has got. */
final class Senders {
    static final int IDS_REMEMBERED = 100_000;

    /** Digests, oldest first, so that a long id costs no more than a short one. */
    private final Set<UUID> ids = new LinkedHashSet<>();

    private final Map<String, Long> routes = new HashMap<>();

    /** What is left of these when repeats, among them too, are taken out. It remembers none of them. */
    List<Cause> withoutRepeats(List<? extends Cause> causes) {
        Senders earlier = new Senders();
        List<Cause> fresh = new ArrayList<>(causes.size());
        for (Cause cause : causes) {
            if (cause instanceof Input.Events events && events.origin() != null) {
                int repeated = Math.max(repeated(events), earlier.repeated(events));
                if (repeated < events.size()) {
                    fresh.add(new Input.Events(
                            events.operator(),
                            events.events().subList(repeated, events.size()),
                            events.cursor(),
                            events.origin()));
                    earlier.note(events);
                }
            } else {
                fresh.add(cause);
            }
        }
        return fresh;
    }

    void note(Cause cause) {
        if (!(cause instanceof Input.Events events)) {
            return;
        }
        if (events.origin() instanceof Origin.Route route) {
            routes.merge(route.series(), route.last(), Math::max);
        } else if (events.origin() instanceof Origin.Message message
                && ids.add(digest(events, message))
                && ids.size() > IDS_REMEMBERED) {
            ids.remove(ids.iterator().next());
        }
    }

    byte[] toBytes() {
        Encoder out = new Encoder();
        out.list(ids, id -> out.number(id.getMostSignificantBits()).number(id.getLeastSignificantBits()));
        out.list(routes.entrySet(), route -> out.text(route.getKey()).number(route.getValue()));
        return out.toBytes();
    }

    void restore(byte[] bytes) {
        Decoder in = new Decoder(bytes);
        ids.addAll(in.list(() -> new UUID(in.number(), in.number())));
        for (int left = in.integer(); left > 0; left--) {
            routes.put(in.text(), in.number());
        }
    }

    /** How many of the events, from the first on, have been taken before. */
    private int repeated(Input.Events events) {
        if (events.origin() instanceof Origin.Route route) {
            long unseen = route.last() - routes.getOrDefault(route.series(), 0L);
            return (int) Math.max(0, events.size() - Math.max(0, unseen));
        }
        return events.origin() instanceof Origin.Message message && ids.contains(digest(events, message))
                ? events.size()
                : 0;
    }

    private static UUID digest(Input.Events events, Origin.Message message) {
        String whole = events.operator().toLowerCase(Locale.ROOT) + "/" + message.id();
        return UUID.nameUUIDFromBytes(whole.getBytes(StandardCharsets.UTF_8));
    }
}
