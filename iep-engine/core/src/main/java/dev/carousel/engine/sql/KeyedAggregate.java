package dev.carousel.engine.sql;

import dev.carousel.engine.aggregate.AggregateFunction;
import dev.carousel.engine.aggregate.Group;
import dev.carousel.engine.aggregate.Removal;
import dev.carousel.engine.state.Index;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over one key's rows in one store. A few rows are quickest to walk, and need no memory. Once a key has
 * many, its aggregate is kept up to date as they come and go, so that a look-up never costs more than a short walk.
 */
final class KeyedAggregate implements Loop {
    private static final int LONGEST_WALK = 32;

    private final Scan scan;
    private final List<AggregateFunction> functions;
    private final Removal removal;
    private final int slot;
    private final Step add;
    private final Step subtract;

    KeyedAggregate(JoinOrder.SingleScan rows, Grouping grouping) {
        this.scan = rows.scan();
        this.functions = grouping.functions();
        this.removal = rows.item().source.oldestLeavesFirst() ? Removal.OLDEST_FIRST : Removal.ANY_ORDER;
        this.slot = grouping.slot;
        Scalar[] contribution = Expr.scalars(grouping.contribution());
        this.add = rows.filter().around(GroupLoops.accumulate(grouping));
        this.subtract = rows.filter().around(frame -> {
            frame.<Group>slot(slot).remove(frame.evalAll(contribution));
            return true;
        });
    }

    @Override
    public Step around(Step body) {
        return frame -> {
            Index.Chain rows = scan.find(frame);
            if (rows != null && rows.size() > LONGEST_WALK) {
                frame.slots[slot] = runningTotal(frame, rows).group();
            } else {
                gather(frame, rows, Removal.NEVER);
            }
            return body.run(frame);
        };
    }

    private Group gather(Frame frame, Index.@Nullable Chain rows, Removal later) {
        Group group = Group.ungrouped(functions, later);
        frame.slots[slot] = group;
        if (rows != null) {
            scan.walk(frame, rows, add);
        }
        return group;
    }

    private RunningTotal runningTotal(Frame frame, Index.Chain rows) {
        for (Index.Watcher watcher : rows.watchers()) {
            if (watcher instanceof RunningTotal total && total.owner() == this) {
                return total;
            }
        }
        RunningTotal total = new RunningTotal(frame, rows);
        rows.watch(total);
        return total;
    }

    private final class RunningTotal implements Index.Watcher {
        private final Frame frame;
        private final Index.Chain rows;
        private @Nullable Group group;

        RunningTotal(Frame frame, Index.Chain rows) {
            this.frame = frame;
            this.rows = rows;
        }

        KeyedAggregate owner() {
            return KeyedAggregate.this;
        }

        Group group() {
            if (group == null) {
                group = gather(frame, rows, removal);
            }
            return group;
        }

        @Override
        public void added(int position) {
            apply(add, position);
        }

        @Override
        public void removing(int position) {
            apply(subtract, position);
        }

        private void apply(Step change, int position) {
            if (group != null) {
                frame.positions[scan.cursor()] = position;
                frame.slots[slot] = group;
                try {
                    change.run(frame);
                } catch (RuntimeException failure) {
                    // It is not the stored row that must be set aside, but each that looks it up: those walk again.
                    group = null;
                }
            }
        }
    }
}
