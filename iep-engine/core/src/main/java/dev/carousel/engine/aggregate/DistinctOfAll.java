package dev.carousel.engine.aggregate;

import dev.carousel.engine.state.Keys;
import dev.carousel.engine.state.StateReader;
import dev.carousel.engine.state.StateWriter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@link Distinct} for values that never leave. A look-up makes one for each event, so the first few need no set. */
final class DistinctOfAll implements Accumulator {
    private static final int FEW = 6;

    private final Accumulator inner;
    private final Object[] few = new Object[FEW];
    private int fewCount;
    private @Nullable Set<Object> many;

    DistinctOfAll(Accumulator inner) {
        this.inner = inner;
    }

    @Override
    public void add(Object value) {
        if (isNew(Keys.of(value))) {
            inner.add(value);
        }
    }

    @Override
    public void remove(Object value) {
        throw new IllegalStateException("started without removal");
    }

    @Override
    public @Nullable Object result() {
        return inner.result();
    }

    @Override
    public void save(StateWriter out) {
        out.each(many != null ? many : Arrays.asList(few).subList(0, fewCount), out::value);
        inner.save(out);
    }

    @Override
    public void load(StateReader in) {
        in.each(() -> isNew(in.present()));
        inner.load(in);
    }

    private boolean isNew(Object key) {
        if (fewCount == FEW) {
            if (many == null) {
                many = new HashSet<>(Arrays.asList(few));
            }
            return many.add(key);
        }
        for (int i = 0; i < fewCount; i++) {
            if (few[i].equals(key)) {
                return false;
            }
        }
        few[fewCount++] = key;
        return true;
    }
}
