package dev.carousel.engine.operator;

import dev.carousel.engine.catalogue.Declaration;
import dev.carousel.engine.catalogue.Definition;
import dev.carousel.engine.catalogue.OperatorType;
import dev.carousel.engine.catalogue.OperatorType.Family;
import dev.carousel.engine.host.Kind;
import dev.carousel.engine.runtime.Context;
import dev.carousel.engine.runtime.Memory;
import dev.carousel.engine.runtime.Operator;
import dev.carousel.engine.state.Row;
import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import dev.carousel.engine.state.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

final class ContiguousOrder implements Operator {
    static final OperatorType TYPE = OperatorType.named(
                    "contiguous-order",
                    Family.STREAMS,
                    "Puts numbered events in order, holding each back until all before it have come. Of two with one"
                            + " number, the first wins. When a key expires, what it holds is set aside, and it starts again.")
            .takes(Kind.STREAM)
            .options(Numbering.SEQUENCE, Numbering.KEY, Numbering.START, KeyedState.EXPIRE)
            .gives(Kind.STREAM, ContiguousOrder::define);

    private final Context context;
    private final Numbering numbering;
    private final KeyedState<Sequence> sequences;
    private long heldCount;

    private static final class Sequence {
        final Map<Long, Row> held = new HashMap<>();
        long next;

        Sequence(long next) {
            this.next = next;
        }
    }

    private ContiguousOrder(Context context, Numbering numbering) {
        this.context = context;
        this.numbering = numbering;
        this.sequences = new KeyedState<>(numbering.expiry());
    }

    private static Definition define(Declaration operator) {
        Numbering numbering = Numbering.of(operator);
        return Definition.of(numbering.schema(), context -> new ContiguousOrder(context, numbering))
                .remembering(Memory.ALL);
    }

    @Override
    public void onRow(int input, Row event) {
        long number = numbering.numberOf(event);
        Sequence sequence =
                sequences.touch(numbering.keyOf(event), context.now(), () -> new Sequence(numbering.start()));
        if (number >= sequence.next && sequence.held.putIfAbsent(number, event) == null) {
            heldCount++;
        }
        for (Row due = sequence.held.remove(sequence.next); due != null; due = sequence.held.remove(sequence.next)) {
            context.emitCopy(due);
            sequence.next++;
            heldCount--;
        }
    }

    @Override
    public void onDeadline() {
        sequences.expire(context.now(), sequence -> {
            heldCount -= sequence.held.size();
            for (Row event : new TreeMap<>(sequence.held).values()) {
                context.setAside(
                        Values.toEvent(numbering.schema(), event.values()), "number " + sequence.next + " never came");
            }
        });
    }

    @Override
    public long nextDeadline() {
        return sequences.nextDeadline();
    }

    @Override
    public long stateSize() {
        return sequences.size() + heldCount;
    }

    @Override
    public void save(StateWriter out) {
        sequences.save(out, sequence -> {
            out.number(sequence.next);
            out.each(sequence.held.values(), out::row);
        });
    }

    @Override
    public void load(StateReader in) {
        sequences.load(in, key -> {
            Sequence sequence = new Sequence(in.number());
            in.each(() -> {
                Row event = in.row();
                sequence.held.put(numbering.numberOf(event), event);
            });
            heldCount += sequence.held.size();
            return sequence;
        });
    }
}
