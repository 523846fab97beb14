package dev.carousel.engine.aggregate;

import dev.carousel.engine.state.Keys;
import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows another accumulator each different value once. */
final class Distinct implements Accumulator {
    private final Accumulator inner;
    private final Map<Object, Copies> seen = new HashMap<>();

    private static final class Copies {
        final Object first;
        int count;

        Copies(Object first) {
            this.first = first;
        }
    }

    Distinct(Accumulator inner) {
        this.inner = inner;
    }

    @Override
    public void add(Object value) {
        Object key = Keys.of(value);
        Copies copies = seen.get(key);
        if (copies == null) {
            copies = new Copies(value);
            seen.put(key, copies);
            inner.add(value);
        }
        copies.count++;
    }

    @Override
    public void remove(Object value) {
        Object key = Keys.of(value);
        Copies copies = seen.get(key);
        if (copies != null && --copies.count == 0) {
            seen.remove(key);
            inner.remove(copies.first);
        }
    }

    @Override
    public @Nullable Object result() {
        return inner.result();
    }

    @Override
    public void save(StateWriter out) {
        out.each(seen.values(), copies -> {
            out.value(copies.first);
            out.count(copies.count);
        });
        inner.save(out);
    }

    @Override
    public void load(StateReader in) {
        in.each(() -> {
            Copies copies = new Copies(in.present());
            copies.count = in.count();
            seen.put(Keys.of(copies.first), copies);
        });
        inner.load(in);
    }
}
