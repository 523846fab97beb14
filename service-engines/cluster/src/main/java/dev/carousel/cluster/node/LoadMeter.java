package dev.carousel.cluster.node;

import com.sun.management.OperatingSystemMXBean;
import dev.carousel.cluster.node.Heartbeat.Load;
import dev.carousel.cluster.node.Heartbeat.Report;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Measures this node's load, over a second or more. One thread measures, and any may read. */
final class LoadMeter {
    private final OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private Map<String, Long> events = Map.of();
    private long readAt = System.nanoTime();
    private long cpuTime = system.getProcessCpuTime();
    private volatile Load load = new Load(0, 0, 0);

    Load last() {
        return load;
    }

    void measure(List<Report> agents) {
        long elapsed = System.nanoTime() - readAt;
        if (elapsed >= 1e9) {
            long fresh = agents.stream()
                    .mapToLong(agent -> Math.max(0, agent.events() - events.getOrDefault(agent.name(), agent.events())))
                    .sum();
            long used = system.getProcessCpuTime() - cpuTime;
            Runtime jvm = Runtime.getRuntime();
            load = new Load(
                    Math.min(1, (double) used / elapsed / jvm.availableProcessors()),
                    jvm.totalMemory() - jvm.freeMemory(),
                    Math.round(fresh * 1e9 / elapsed));
            events = agents.stream().filter(Report::isRunning).collect(Collectors.toMap(Report::name, Report::events));
            readAt += elapsed;
            cpuTime += used;
        }
    }
}
