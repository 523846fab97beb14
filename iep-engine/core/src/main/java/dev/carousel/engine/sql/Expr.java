package dev.carousel.engine.sql;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/** A compiled expression and its type. */
record Expr(Scalar scalar, RelDataType type) {
    static Scalar[] scalars(List<Expr> expressions) {
        return expressions.stream().map(Expr::scalar).toArray(Scalar[]::new);
    }
}
