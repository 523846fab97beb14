package dev.carousel.iepse;

import dev.carousel.store.TableStore;
import java.time.InstantSource;
import java.util.Map;
import java.util.Set;

/**
 * What all the graphs of a server share.
 *
 * @param tableHolders the graph that has attached its tables, by its name in lower case
 * @param units those that are initialised
 */
record Services(
        Limits limits,
        InstantSource clock,
        TableStore store,
        RunNumbers runNumbers,
        AsideLog asideLog,
        Outboxes outboxes,
        Map<String, SavedTables> tableHolders,
        Set<IepUnit> units) {}
