package dev.carousel.engine.sql;

import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** The places where a plan can be made to tell what it does. The plan that gives a query's results has none. */
interface Instruments {
    Instruments NONE = new Instruments() {};

    /** Runs its body only if a condition is true. */
    default Loop test(SqlNode condition, Scope scope, Scalar test) {
        return new Guard(test);
    }

    /** @param equalities the conditions that the scan's key meets */
    default Loop scan(FromItem.Source item, Scan scan, List<SqlNode> equalities) {
        return scan;
    }

    /** A loop that runs to its end before any of its rows is used, as for a sort or a sum. */
    default Loop gathered(Loop rows) {
        return rows;
    }

    /** A loop inside which a SELECT list is worked out. */
    default Loop selecting(Loop rows, List<SqlNode> items, Scope scope) {
        return rows;
    }

    /** The loop over the results of the whole query. */
    default Loop results(Loop rows) {
        return rows;
    }
}
