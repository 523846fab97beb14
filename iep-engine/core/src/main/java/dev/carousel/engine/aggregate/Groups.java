package dev.carousel.engine.aggregate;

import dev.carousel.engine.state.Keys;
import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import dev.carousel.engine.state.Stateful;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The non-empty {@link Group}s of one GROUP BY. */
public final class Groups implements Stateful {
    private final int keyWidth;
    private final List<AggregateFunction> functions;
    private final Removal removal;
    private final Map<Object, Group> groups = new HashMap<>();

    public Groups(int keyWidth, List<AggregateFunction> functions, Removal removal) {
        this.keyWidth = keyWidth;
        this.functions = functions;
        this.removal = removal;
    }

    /** What tells the group of a contribution from the others. */
    public Object keyOf(@Nullable Object[] contribution) {
        return Keys.ofFirst(keyWidth, contribution);
    }

    /** Adds a contribution, and returns its group. */
    public Group add(@Nullable Object[] contribution) {
        Object key = keyOf(contribution);
        Group group = groups.get(key);
        if (group == null) {
            group = new Group(Arrays.asList(Arrays.copyOf(contribution, keyWidth)), functions, removal);
            groups.put(key, group);
        }
        group.add(contribution);
        return group;
    }

    /** Removes a contribution that was added, and returns its group, which is dropped if that left it empty. */
    public Group remove(@Nullable Object[] contribution) {
        Object key = keyOf(contribution);
        Group group = Objects.requireNonNull(groups.get(key));
        group.remove(contribution);
        if (group.isEmpty()) {
            groups.remove(key);
        }
        return group;
    }

    public List<Group> byAscendingKey() {
        List<Group> sorted = new ArrayList<>(groups.values());
        sorted.sort(Group.BY_KEY);
        return sorted;
    }

    public int size() {
        return groups.size();
    }

    public void clear() {
        groups.clear();
    }

    @Override
    public void save(StateWriter out) {
        out.each(groups.values(), group -> {
            out.values(group.key().toArray());
            group.save(out);
        });
    }

    @Override
    public void load(StateReader in) {
        in.each(() -> {
            @Nullable Object[] key = in.values();
            Group group = new Group(Arrays.asList(key), functions, removal);
            group.load(in);
            groups.put(Keys.ofAll(key), group);
        });
    }
}
