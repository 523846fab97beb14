package dev.carousel.flink.local;

import dev.carousel.flink.host.Topology;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A Flink cluster within this process, on loopback, for one job at a time. */
public final class LocalCluster implements AutoCloseable {
    private static final List<String> ADDRESS_SETTINGS = List.of(
            "jobmanager.bind-host", "taskmanager.bind-host", "taskmanager.host", "rest.bind-address", "rest.address");

    private final int parallelism;
    private final MiniCluster cluster;

    public LocalCluster(int parallelism) {
        this.parallelism = parallelism;
        Configuration settings = new Configuration().set(RestOptions.BIND_PORT, "0");
        ADDRESS_SETTINGS.forEach(key -> settings.setString(key, "127.0.0.1"));
        // Each pair of tasks on either side of a shuffle needs buffers.
        settings.setString("taskmanager.memory.network.min", "%dm".formatted(Math.max(64, 4 * parallelism)));
        settings.setString("taskmanager.memory.network.max", "%dm".formatted(Math.max(64, 4 * parallelism)));
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setNumSlotsPerTaskManager(parallelism)
                .build());
        try {
            cluster.start();
        } catch (Exception e) {
            throw new IllegalStateException("the local Flink cluster did not start", e);
        }
    }

    StreamExecutionEnvironment newJob() {
        return new StreamExecutionEnvironment(Topology.settings()).setParallelism(parallelism);
    }

    CompletableFuture<JobResult> run(JobGraph job) {
        return cluster.submitJob(job).thenCompose(submitted -> cluster.requestJobResult(job.getJobID()));
    }

    void cancel(JobID job) {
        cluster.cancelJob(job).exceptionally(endedMeanwhile -> null).join();
    }

    @Override
    public void close() {
        cluster.closeAsync().join();
    }
}
