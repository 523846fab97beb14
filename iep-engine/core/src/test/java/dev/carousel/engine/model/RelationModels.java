package dev.carousel.engine.model;

import dev.carousel.engine.model.Model.OfRelation;
import dev.carousel.engine.model.Trace.Item;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The operators that give relations. */
final class RelationModels {
    private RelationModels() {}

    static Model window(Random random, String in) {
        int size = 1 + random.nextInt(4);
        int expire = 1 + random.nextInt(6);
        return switch (random.nextInt(5)) {
            case 0 ->
                window(
                        "<time-window input='%s' size='%ds'/>".formatted(in, size),
                        in,
                        (event, later, now) -> now < event.time() + size);
            case 1 ->
                window(
                        "<tuple-window input='%s' size='%d'/>".formatted(in, size),
                        in,
                        (event, later, now) -> later.size() < size);
            case 2 ->
                window(
                        "<partitioned-window input='%s' key='k' size='%d' expire='%ds'/>".formatted(in, size, expire),
                        in,
                        (event, later, now) -> sameKey(later, event.k()).size() < size
                                && unbroken(event, sameKey(later, event.k()), now, expire));
            case 3 ->
                window(
                        "<attribute-window input='%s' attribute='v' size='%d' expire='%ds'/>"
                                .formatted(in, size, expire),
                        in,
                        (event, later, now) -> event.v() != null
                                && now < event.time() + expire
                                && later.stream()
                                        .noneMatch(other -> other.v() != null && other.v() - event.v() >= size));
            default -> gaps(in);
        };
    }

    static Model derived(Random random, String a, String b) {
        return switch (random.nextInt(a.equals(b) ? 4 : 8)) {
            case 0 -> set("distinct", a, a, (inA, inB) -> inA);
            case 1 -> aggregator(Aggregate.random(random), a);
            case 2 -> join(a, b);
            case 3 -> filter(a);
            case 4 -> set("union", a, b, (inA, inB) -> inA || inB);
            case 5 -> set("intersect", a, b, (inA, inB) -> inA && inB);
            case 6 -> set("minus", a, b, (inA, inB) -> inA && !inB);
            default -> unionAll(a, b);
        };
    }

    static List<Item> sameKey(List<Item> events, Integer key) {
        return events.stream().filter(event -> Objects.equals(event.k(), key)).toList();
    }

    private interface Stays {
        boolean test(Item event, List<Item> later, long now);
    }

    private static Model window(String xml, String in, Stays stays) {
        return new OfRelation(xml, trace -> {
            List<Item> events = trace.events(in);
            return events.stream()
                    .filter(event -> stays.test(event, events.subList((int) event.id(), events.size()), trace.now()))
                    .collect(Collectors.toMap(Item::id, Item::values));
        });
    }

    /** Whether no pause since an event has been as long as the expiry. */
    private static boolean unbroken(Item event, List<Item> later, long now, int expire) {
        long last = event.time();
        for (Item next : later) {
            if (next.time() - last >= expire) {
                return false;
            }
            last = next.time();
        }
        return now - last < expire;
    }

    private static Model gaps(String in) {
        return new OfRelation("<gap-window input='%s' key='k' sequence='v' start='0'/>".formatted(in), trace -> {
            Map<Object, List<Integer>> rows = new HashMap<>();
            List<Item> events = trace.events(in);
            for (Item event : events) {
                int missing = StreamModels.firstMissing(sameKey(events, event.k()));
                if (event.v() != null && event.v() > missing) {
                    rows.put(Arrays.asList(event.k(), missing), Arrays.asList(event.k(), missing));
                }
            }
            return rows;
        });
    }

    private static Model set(String type, String a, String b, BiPredicate<Boolean, Boolean> belongs) {
        return new OfRelation("<%s input='%s'/>".formatted(type, inputs(a, b)), trace -> {
            List<List<Integer>> inA =
                    trace.present(a).stream().map(Item::values).toList();
            List<List<Integer>> inB =
                    trace.present(b).stream().map(Item::values).toList();
            return byValue(Stream.concat(inA.stream(), inB.stream())
                    .filter(row -> belongs.test(inA.contains(row), inB.contains(row))));
        });
    }

    private static Model aggregator(Aggregate aggregate, String in) {
        return new OfRelation(
                "<relation-aggregator input='%s'>%s</relation-aggregator>".formatted(in, aggregate.sql(in)),
                trace -> byValue(aggregate.over(trace.present(in)).stream()));
    }

    private static Model join(String a, String b) {
        String sql = "SELECT x.v AS k, y.v FROM %s x, %s y WHERE x.k = y.k AND x.v >= y.v".formatted(a, b);
        return new OfRelation("<relation-map input='%s'>%s</relation-map>".formatted(inputs(a, b), sql), trace -> {
            Map<Object, List<Integer>> rows = new HashMap<>();
            List<Item> right = trace.present(b);
            for (Item x : trace.present(a)) {
                for (Item y : right) {
                    if (x.k() != null && x.k().equals(y.k()) && x.v() != null && y.v() != null && x.v() >= y.v()) {
                        rows.put(List.of(x.id(), y.id()), List.of(x.v(), y.v()));
                    }
                }
            }
            return rows;
        });
    }

    private static Model filter(String in) {
        return new OfRelation(
                "<relation-map input='%s'>SELECT v AS k, v FROM %s WHERE v > 1</relation-map>".formatted(in, in),
                trace -> trace.present(in).stream()
                        .filter(row -> row.v() != null && row.v() > 1)
                        .collect(Collectors.toMap(Item::id, row -> List.of(row.v(), row.v()))));
    }

    private static Model unionAll(String a, String b) {
        return new OfRelation("<union-all input='%s %s'/>".formatted(a, b), trace -> {
            Map<Object, List<Integer>> rows = new HashMap<>();
            Stream.of(a, b)
                    .forEach(in -> trace.present(in).forEach(row -> rows.put(in + "#" + row.id(), row.values())));
            return rows;
        });
    }

    private static Map<Object, List<Integer>> byValue(Stream<List<Integer>> rows) {
        return rows.distinct().collect(Collectors.toMap(row -> row, row -> row));
    }

    private static String inputs(String a, String b) {
        return a.equals(b) ? a : a + " " + b;
    }
}
