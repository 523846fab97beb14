package dev.carousel.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.carousel.event.OutputRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Everything that every operator of a run emitted, step by step. Times are whole seconds. */
record Trace(List<Step> steps) {
    record Step(long time, boolean ofDeadlines, List<OutputRow> rows) {
        List<OutputRow> of(String operator) {
            return rows.stream().filter(row -> row.output().equals(operator)).toList();
        }
    }

    /** An event or a row. Every operator in these graphs has the columns k and v. */
    record Item(long id, long time, boolean byDeadline, Integer k, Integer v) {
        List<Integer> values() {
            return Arrays.asList(k, v);
        }
    }

    Step last() {
        return steps.get(steps.size() - 1);
    }

    long now() {
        return last().time();
    }

    /** The trace as it stood a step earlier. */
    Trace before() {
        return new Trace(steps.subList(0, steps.size() - 1));
    }

    /** All events of a stream so far, numbered from 1. */
    List<Item> events(String stream) {
        List<Item> events = new ArrayList<>();
        for (Step step : steps) {
            step.of(stream).forEach(row -> events.add(item(events.size() + 1, step, row)));
        }
        return events;
    }

    /** The events of the last step. */
    List<Item> newEvents(String stream) {
        List<Item> all = events(stream);
        return all.subList(all.size() - last().of(stream).size(), all.size());
    }

    /** The rows present in a relation, oldest first. */
    List<Item> present(String relation) {
        Map<Long, Item> rows = new LinkedHashMap<>();
        for (Step step : steps) {
            for (OutputRow row : step.of(relation)) {
                Item item = item(row.change().seq(), step, row);
                if (row.change().added()) {
                    assertThat(rows.put(item.id(), item)).isNull();
                } else {
                    assertThat(rows.remove(item.id()).values()).isEqualTo(item.values());
                }
            }
        }
        return List.copyOf(rows.values());
    }

    static List<Integer> values(OutputRow row) {
        return Arrays.asList((Integer) row.data().get(0), (Integer) row.data().get(1));
    }

    private static Item item(long id, Step step, OutputRow row) {
        return new Item(
                id,
                step.time(),
                step.ofDeadlines(),
                values(row).get(0),
                values(row).get(1));
    }
}
