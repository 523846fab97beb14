package dev.carousel.engine.sql;

import dev.carousel.engine.aggregate.AggregateFunction;
import dev.carousel.engine.aggregate.Group;
import dev.carousel.engine.aggregate.Groups;
import dev.carousel.engine.aggregate.Removal;
import java.util.List;

/** Loops over the groups of a query that is asked afresh for each driving row. */
final class GroupLoops {
    private GroupLoops() {}

    static Loop of(Layout layout, JoinOrder.Nest rows, Grouping grouping) {
        if (grouping.keyWidth() > 0) {
            return byKey(layout, rows.loop(), grouping);
        }
        JoinOrder.SingleScan only = rows.only();
        return only != null && grouping.readsOnly(only.item())
                ? new KeyedAggregate(layout, only, grouping)
                : whole(rows.loop(), grouping);
    }

    /** A step that adds the current row to the group in the slot of a grouping that has no keys. */
    static Step accumulate(Grouping grouping) {
        Scalar[] arguments = Expr.scalars(grouping.contribution());
        int slot = grouping.slot;
        return frame -> {
            Group group = frame.slot(slot);
            for (int function = 0; function < arguments.length; function++) {
                group.add(function, arguments[function].eval(frame));
            }
            return true;
        };
    }

    /** With no GROUP BY there is one group, even of no rows. */
    private static Loop whole(Loop rows, Grouping grouping) {
        List<AggregateFunction> functions = grouping.functions();
        Step fill = rows.around(accumulate(grouping));
        int slot = grouping.slot;
        return body -> frame -> {
            frame.slots[slot] = Group.ungrouped(functions, Removal.NEVER);
            fill.run(frame);
            return body.run(frame);
        };
    }

    private static Loop byKey(Layout layout, Loop rows, Grouping grouping) {
        List<AggregateFunction> functions = grouping.functions();
        Scalar[] contribution = Expr.scalars(grouping.contribution());
        int keyWidth = grouping.keyWidth();
        int current = grouping.slot;
        int all = layout.newSlot();
        Step fill = rows.around(frame -> {
            frame.<Groups>slot(all).add(frame.evalAll(contribution));
            return true;
        });
        return body -> frame -> {
            Groups groups = new Groups(keyWidth, functions, Removal.NEVER);
            frame.slots[all] = groups;
            fill.run(frame);
            for (Group group : groups.byAscendingKey()) {
                frame.slots[current] = group;
                if (!body.run(frame)) {
                    return false;
                }
            }
            return true;
        };
    }
}
