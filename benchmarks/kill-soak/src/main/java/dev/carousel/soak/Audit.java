package dev.carousel.soak;

import dev.carousel.bus.container.AssemblyStatus;
import dev.carousel.server.ServerStatus;
import dev.carousel.store.QueryResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Lets a last server finish the work, and then holds every destination against a replay of the journal. */
final class Audit {
    private static final long LONGEST_CATCH_UP_SECONDS = 180;
    private static final long BETWEEN_LOOKS_MILLIS = 250;
    private static final int PAGE_ROWS = 50_000;

    private final Installation installation;
    private final Reads reads;
    private final Path log;

    Audit(Installation installation, Reads reads) {
        this.installation = installation;
        this.reads = reads;
        this.log = installation.home().resolve("out/alerts.log");
    }

    Findings take(List<Sender> senders) throws Exception {
        List<String> queued;
        List<String> saved;
        try (Life life = new Life(installation)) {
            ServerStatus server = life.awaitReady();
            Set<String> earlier = Set.copyOf(reads.acknowledged());
            for (Sender sender : senders) {
                try (Sender.Line line = sender.connect(server)) {
                    line.send();
                }
            }
            // Each sender's messages keep their order, so these come out last.
            awaitCatchUp(reads.acknowledged().stream()
                    .filter(id -> !earlier.contains(id))
                    .toList());
            try (BrokerQueue alerts = new BrokerQueue(server, "alerts")) {
                queued = alerts.drain();
            }
            saved = savedIds();
        }
        List<String> taken = ids(installation.replay("belt", "Reads"));
        List<String> alerts = installation.replay("belt", "Alerts");
        Findings findings = new Findings();
        findings.requireOnce("The journal", reads.sent(), reads.acknowledged(), taken);
        findings.requireOnce("The replay's output", Set.copyOf(taken), Set.copyOf(taken), ids(alerts));
        findings.requireEqual("The log", alerts, logged());
        findings.requireEqual("The queue", alerts, queued);
        findings.requireEqual("The saved table", ids(alerts), saved);
        findings.requireEqual("The next graph", ids(alerts), ids(installation.replay("audit", "Alerts")));
        return findings;
    }

    /** If time runs out, the comparison shows what is missing. */
    private void awaitCatchUp(List<String> last) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(LONGEST_CATCH_UP_SECONDS);
        while (!(Set.copyOf(ids(logged())).containsAll(last) && isIdle()) && System.nanoTime() - deadline < 0) {
            Thread.sleep(BETWEEN_LOOKS_MILLIS);
        }
    }

    private boolean isIdle() {
        AssemblyStatus status = installation.client().status().assemblies().get(0);
        return status.graphs().stream().allMatch(graph -> graph.waiting() + graph.pendingDeadlines() == 0)
                && status.routes().stream().allMatch(route -> route.waiting() == 0);
    }

    private List<String> logged() throws IOException {
        return Files.exists(log) ? Files.readAllLines(log) : List.of();
    }

    private List<String> savedIds() {
        List<String> ids = new ArrayList<>();
        for (boolean more = true; more; ) {
            String query = "SELECT readID FROM belt.alerts ORDER BY _id OFFSET " + ids.size() + " ROWS";
            QueryResult.Rows page = (QueryResult.Rows) installation.client().query(query, PAGE_ROWS);
            page.rows().forEach(row -> ids.add(row.get(0)));
            more = page.rows().size() == PAGE_ROWS;
        }
        return ids;
    }

    private static List<String> ids(List<String> rows) {
        return rows.stream()
                .map(row -> row.replaceFirst("^.*\"readID\":\"([^\"]*)\".*", "$1"))
                .toList();
    }
}
