package dev.carousel.engine.model;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One operator, and a plain statement of what it should do, worked out from the whole history of its inputs. */
sealed interface Model {
    String xml();

    /** @param emits the events of a trace's last step, in order */
    record OfStream(String xml, Function<Trace, List<List<Integer>>> emits) implements Model {}

    /** @param holds the rows present at a trace's end, each under whatever gives it its identity */
    record OfRelation(String xml, Function<Trace, Map<Object, List<Integer>>> holds) implements Model {}
}
