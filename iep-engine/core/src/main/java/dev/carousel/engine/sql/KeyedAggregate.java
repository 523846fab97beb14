package dev.carousel.engine.sql;

import dev.carousel.engine.aggregate.AggregateFunction;
import dev.carousel.engine.aggregate.Group;
import dev.carousel.engine.aggregate.Removal;
import dev.carousel.engine.state.Index;
import dev.carousel.engine.state.RowStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An aggregate over one key's rows in one store. A few rows are quickest to walk, once after each change. When a key
 * has many, its aggregate is kept up to date as they come and go, so that a look-up never costs more than a short walk.
 */
final class KeyedAggregate implements Loop {
    private static final int LONGEST_WALK = 32;

    private final Scan scan;
    private final List<AggregateFunction> functions;
    private final Removal removal;
    private final int groupSlot;
    private final int totalsSlot;
    private final int memorySlot;
    private final Step add;
    private final Step subtract;

    KeyedAggregate(Layout layout, JoinOrder.SingleScan rows, Grouping grouping) {
        this.scan = rows.scan();
        this.functions = grouping.functions();
        this.removal = rows.item().source.oldestLeavesFirst() ? Removal.OLDEST_FIRST : Removal.ANY_ORDER;
        this.groupSlot = grouping.slot;
        this.totalsSlot = layout.newSlot();
        this.memorySlot = layout.newSlot();
        Scalar[] contribution = Expr.scalars(grouping.contribution());
        this.add = rows.filter().around(GroupLoops.accumulate(grouping));
        this.subtract = rows.filter().around(frame -> {
            frame.<Group>slot(groupSlot).remove(frame.evalAll(contribution));
            return true;
        });
    }

    @Override
    public Step around(Step body) {
        return frame -> {
            int chain = scan.find(frame);
            if (chain == RowStore.NONE) {
                gather(frame, chain, Removal.NEVER);
            } else if (scan.index(frame).size(chain) > LONGEST_WALK) {
                frame.slots[groupSlot] = runningTotals(frame).of(chain);
            } else {
                recallOrWalk(frame, chain);
            }
            return body.run(frame);
        };
    }

    private void recallOrWalk(Frame frame, int chain) {
        if (frame.slots[memorySlot] == null) {
            frame.slots[memorySlot] = new RememberedTotals(scan.index(frame), functions.size());
        }
        RememberedTotals memory = frame.slot(memorySlot);
        if (memory.recall(chain)) {
            frame.slots[groupSlot] = memory;
        } else {
            memory.remember(chain, gather(frame, chain, Removal.NEVER));
        }
    }

    private Group gather(Frame frame, int chain, Removal later) {
        Group group = Group.ungrouped(functions, later);
        frame.slots[groupSlot] = group;
        scan.walk(frame, chain, add);
        return group;
    }

    private RunningTotals runningTotals(Frame frame) {
        if (frame.slots[totalsSlot] == null) {
            RunningTotals totals = new RunningTotals(frame);
            scan.index(frame).watch(totals);
            frame.slots[totalsSlot] = totals;
        }
        return frame.slot(totalsSlot);
    }

    private final class RunningTotals implements Index.Watcher {
        private final Frame frame;
        private final Map<Integer, Group> byChain = new HashMap<>();

        RunningTotals(Frame frame) {
            this.frame = frame;
        }

        Group of(int chain) {
            return byChain.computeIfAbsent(chain, unused -> gather(frame, chain, removal));
        }

        @Override
        public void added(int chain, int position) {
            apply(add, chain, position);
        }

        @Override
        public void removing(int chain, int position) {
            if (scan.index(frame).size(chain) == 1) {
                byChain.remove(chain);
            } else {
                apply(subtract, chain, position);
            }
        }

        private void apply(Step change, int chain, int position) {
            Group group = byChain.get(chain);
            if (group != null) {
                frame.positions[scan.cursor()] = position;
                frame.slots[groupSlot] = group;
                try {
                    change.run(frame);
                } catch (RuntimeException failure) {
                    // It is not the stored row that must be set aside, but each that looks it up: those walk again.
                    byChain.remove(chain);
                }
            }
        }
    }
}
