package dev.carousel.benchmark.market;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.carousel.benchmark.harness.Job;
import dev.carousel.benchmark.harness.Peer;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/**
 * A job whose results each have a name and an amount.
 *
 * @param name of its graph, and the start of the name of each of its files of EPL
 * @param forms the ways in which Esper is given it; the fastest is the baseline
 */
public record MarketJob(
        String name,
        List<String> forms,
        BiFunction<Integer, Integer, List<Trade>> trades,
        BiConsumer<List<Trade>, Tally> reference)
        implements Job<Trade> {
    public static final MarketJob FILTER =
            new MarketJob("filter", List.of("esper-filter", "esper-where"), Market::buys, Reference::filter);
    public static final MarketJob SLIDING =
            new MarketJob("sliding", List.of("esper"), Market::buys, Reference::sliding);
    public static final MarketJob TUMBLING =
            new MarketJob("tumbling", List.of("esper-context", "esper-batch"), Market::buys, Reference::tumbling);
    public static final MarketJob JOIN = new MarketJob("join", List.of("esper"), Market::pairs, Reference::join);
    public static final MarketJob PATTERN =
            new MarketJob("pattern", List.of("esper"), Market::pairs, Reference::pattern);

    @Override
    public Map<String, Callable<Peer<Trade>>> peers() {
        Map<String, Callable<Peer<Trade>>> peers = new LinkedHashMap<>();
        peers.put("carousel", () -> new CarouselPeer(name, resource(name + ".xml")));
        forms.forEach(form ->
                peers.put(form, () -> new EsperPeer(new String(resource(name + "-" + form + ".epl"), UTF_8))));
        return peers;
    }

    @Override
    public List<String> baselines() {
        return forms;
    }

    @Override
    public Workload<Trade> workload(int keys, int inFlight) {
        List<Trade> events = trades.apply(keys, inFlight);
        Tally tally = new Tally();
        reference.accept(events, tally);
        return new Workload<>(events, tally.take());
    }

    /** When every window has emptied, and a tumbling one begins. */
    static long endOf(List<Trade> trades) {
        return (trades.get(trades.size() - 1).at() / Market.WINDOW_MILLIS + 2) * Market.WINDOW_MILLIS;
    }

    private static byte[] resource(String file) throws IOException {
        try (InputStream in = Objects.requireNonNull(MarketJob.class.getResourceAsStream("/market/" + file), file)) {
            return in.readAllBytes();
        }
    }
}
