package dev.carousel.benchmark.luggage;

import dev.carousel.benchmark.harness.Job;
import dev.carousel.benchmark.harness.Peer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** The answers are the tags of the lost bags. */
public final class LuggageJob implements Job<Read> {
    @Override
    public Map<String, Callable<Peer<Read>>> peers() {
        Map<String, Callable<Peer<Read>>> peers = new LinkedHashMap<>();
        peers.put("carousel", CarouselPeer::new);
        peers.put("replay", () -> new ReplayPeer(1));
        peers.put("replay-split", () -> new ReplayPeer(2));
        peers.put("java", PlainJavaPeer::new);
        peers.put("esper-table", () -> new EsperPeer(EsperPeer.TABLE));
        peers.put("esper-pattern", () -> new EsperPeer(EsperPeer.PATTERN));
        peers.put("esper-graph", () -> new EsperPeer(EsperPeer.GRAPH));
        peers.put("flink-cep", () -> new FlinkPeer(1));
        peers.put("h2-tables", H2Peer::new);
        return peers;
    }

    @Override
    public List<String> baselines() {
        return List.of("esper-table");
    }

    @Override
    public Workload<Read> workload(int keys, int inFlight) {
        List<Read> reads = new ArrayList<>();
        List<String> lost = new ArrayList<>();
        new Belt(keys, inFlight).run(reads::add, lost::add);
        return new Workload<>(reads, lost);
    }
}
