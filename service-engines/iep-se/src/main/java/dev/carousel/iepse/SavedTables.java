package dev.carousel.iepse;

import dev.carousel.engine.Graph;
import dev.carousel.engine.GraphRun;
import dev.carousel.engine.host.SavedTable;
import dev.carousel.engine.host.TableListener;
import dev.carousel.engine.host.TableRow;
import dev.carousel.store.GraphTables;
import dev.carousel.store.SavedRows;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One graph's hold on its tables in the store. It lasts through a stop, until the next version takes it over. */
final class SavedTables {
    private final Graph graph;
    private final Services services;
    private final String key;
    private @Nullable GraphTables tables;
    private List<TableListener> listeners = List.of();

    SavedTables(Graph graph, Services services) {
        this.graph = graph;
        this.services = services;
        this.key = graph.name().toLowerCase(Locale.ROOT);
    }

    void attach() {
        SavedTables holder = services.tableHolders().get(key);
        if (holder == this) {
            return;
        }
        if (holder != null) {
            holder.detach();
        }
        GraphTables attached = services.store().attach(graph.name(), graph.savedTables());
        listeners = graph.savedTables().stream()
                .map(table -> attached.listener(table.name()))
                .toList();
        tables = attached;
        services.tableHolders().put(key, this);
    }

    /** Gives a new run what earlier ones saved, and follows what it saves. */
    void follow(GraphRun run) {
        for (int i = 0; i < graph.savedTables().size(); i++) {
            SavedTable table = graph.savedTables().get(i);
            SavedRows saved = Objects.requireNonNull(tables).saved(table.name(), run.now());
            run.restoreTable(table.name(), saved.lastId(), saved.rows());
            run.onTable(table.name(), currentListener(i));
        }
    }

    void advanceTo(Instant now) {
        Objects.requireNonNull(tables).advanceTo(now);
    }

    void detach() {
        if (services.tableHolders().remove(key, this)) {
            Objects.requireNonNull(tables).close();
        }
    }

    /** A run that comes back after a failed replacement writes through a new attachment. */
    private TableListener currentListener(int table) {
        return new TableListener() {
            @Override
            public void added(TableRow row) {
                listeners.get(table).added(row);
            }

            @Override
            public void removed(long id) {
                listeners.get(table).removed(id);
            }
        };
    }
}
