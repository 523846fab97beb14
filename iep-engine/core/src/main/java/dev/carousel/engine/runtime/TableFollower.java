package dev.carousel.engine.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator that holds a copy of a table which others write. */
public interface TableFollower extends Operator {
    void onChange(List<@Nullable Object[]> removed, List<@Nullable Object[]> added);
}
