package dev.carousel.engine.sql;

import dev.carousel.engine.state.Storage;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/** A compiled expression and its type. */
record Expr(Scalar scalar, RelDataType type) {
    /** The most compact that is sure to hold its values. */
    Storage storage() {
        return switch (type.getSqlTypeName()) {
            case INTEGER, DATE, TIME -> Storage.INT;
            case BIGINT, TIMESTAMP -> Storage.LONG;
            case DOUBLE -> Storage.DOUBLE;
            default -> Storage.OBJECT;
        };
    }

    static Scalar[] scalars(List<Expr> expressions) {
        return expressions.stream().map(Expr::scalar).toArray(Scalar[]::new);
    }
}
