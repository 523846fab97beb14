package dev.carousel.iepse;

import dev.carousel.bus.Address;
import dev.carousel.bus.GraphAddress;
import dev.carousel.bus.assembly.Route;
import dev.carousel.bus.component.RouteMeter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The outboxes of all assemblies, by the operator that feeds them. A route may be older than its graph. */
final class Outboxes {
    private record Key(String assembly, GraphAddress from, Address to) {
        static Key of(String assembly, Route route) {
            return new Key(assembly.toLowerCase(Locale.ROOT), GraphAddress.of(route.from()), route.to());
        }
    }

    /** Two versions of an assembly hold the same outbox while one replaces the other. */
    private record Held(Outbox outbox, int holders) {}

    private final Limits limits;
    private final AsideLog asideLog;
    private final Map<Key, Held> held = new HashMap<>();
    private final Map<GraphAddress, List<Outbox>> bySource = new ConcurrentHashMap<>();

    Outboxes(Limits limits, AsideLog asideLog) {
        this.limits = limits;
        this.asideLog = asideLog;
    }

    /** A live view, which any thread may read. */
    List<Outbox> fedBy(GraphAddress operator) {
        return bySource.computeIfAbsent(operator, unused -> new CopyOnWriteArrayList<>());
    }

    synchronized Outbox hold(String assembly, Route route, RouteMeter meter) {
        Key key = Key.of(assembly, route);
        Held before = held.get(key);
        Outbox outbox = before == null ? new Outbox(route.toString(), meter, limits, asideLog) : before.outbox();
        held.put(key, new Held(outbox, before == null ? 1 : before.holders() + 1));
        if (before == null) {
            fedBy(key.from()).add(outbox);
        }
        return outbox;
    }

    /** @return how many rows were set aside, because nobody is left to deliver them */
    synchronized int release(String assembly, Route route) {
        Key key = Key.of(assembly, route);
        Held before = Objects.requireNonNull(held.remove(key));
        if (before.holders() > 1) {
            held.put(key, new Held(before.outbox(), before.holders() - 1));
            return 0;
        }
        fedBy(key.from()).remove(before.outbox());
        return before.outbox().setAsideAll("it was still waiting when the route ended");
    }
}
