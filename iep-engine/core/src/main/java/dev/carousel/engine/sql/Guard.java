package dev.carousel.engine.sql;

import org.apache.commons.lang3.ArrayUtils;

/** A loop of one row or none: it runs its body if all its conditions are true, which are tried in order. */
record Guard(Scalar... conditions) implements Loop {
    static final Loop ONCE = new Guard();

    boolean passes(Frame frame) {
        for (Scalar condition : conditions) {
            if (!(condition.eval(frame) instanceof Boolean holds && holds)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Step around(Step body) {
        return conditions.length == 0 ? body : frame -> !passes(frame) || body.run(frame);
    }

    @Override
    public Loop nest(Loop inner) {
        if (conditions.length == 0) {
            return inner;
        }
        return inner instanceof Guard more
                ? new Guard(ArrayUtils.addAll(conditions, more.conditions))
                : Loop.super.nest(inner);
    }
}
