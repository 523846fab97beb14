package dev.carousel.benchmark.luggage;

import dev.carousel.benchmark.harness.Job;
import dev.carousel.benchmark.harness.Peer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** The luggage job on a local Flink. One task sends the reads, and this many share the bags. */
public record FlinkJob(int parallelism) implements Job<Read> {
    @Override
    public Map<String, Callable<Peer<Read>>> peers() {
        Map<String, Callable<Peer<Read>>> peers = new LinkedHashMap<>();
        peers.put("flink-carousel", () -> new CarouselOnFlinkPeer(parallelism));
        peers.put("flink-cep", () -> new FlinkPeer(parallelism));
        return peers;
    }

    @Override
    public List<String> baselines() {
        return List.of("flink-cep");
    }

    @Override
    public Workload<Read> workload(int keys, int inFlight) {
        return new LuggageJob().workload(keys, inFlight);
    }
}
