package dev.carousel.engine.sql;

import dev.carousel.engine.state.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** The clauses of one SELECT, planned. An aggregator operator takes them apart; anyone else asks for {@link #rows}. */
final class SelectPlan {
    final FromPlan from;
    final @Nullable Grouping grouping;
    /** Runs its body only for a group that passes HAVING. */
    final Loop having;

    final List<Expr> outputs;

    private final Planner planner;
    private final SqlSelect select;
    private final Scope scope;

    SelectPlan(Planner planner, SqlSelect select, Scope outer) {
        this.planner = planner;
        this.select = select;
        if (select.getQualify() != null) {
            throw planner.unsupported(select.getQualify(), "QUALIFY");
        }
        from = FromPlan.of(planner, select, outer);
        grouping = planner.query.validator().isAggregate(select)
                ? new Grouping(planner, from.scope(), Objects.requireNonNullElse(select.getGroup(), List.of()))
                : null;
        scope = grouping == null ? from.scope() : grouping;
        outputs = expressions(select.getSelectList());
        having = select.getHaving() == null
                ? Guard.ONCE
                : planner.instruments()
                        .test(
                                select.getHaving(),
                                scope,
                                planner.expression(select.getHaving(), scope).scalar());
    }

    /** Whether it only joins, filters and projects. */
    static boolean isPlain(CheckedQuery query, SqlSelect select) {
        return !query.validator().isAggregate(select) && !treatsRowsAsAWhole(select);
    }

    static boolean treatsRowsAsAWhole(SqlSelect select) {
        return select.isDistinct() || select.hasOrderBy() || select.getFetch() != null || select.getOffset() != null;
    }

    Rows rows() {
        Ordering ordering = Ordering.of(Objects.requireNonNullElse(select.getOrderList(), List.of()));
        List<Expr> columns = new ArrayList<>(outputs);
        columns.addAll(expressions(ordering.keys().stream()
                .map(key -> planner.query.validator().expandOrderExpr(select, key))
                .toList()));
        Loop loop = selecting(grouping == null ? from.loop() : groups(grouping));
        if (!treatsRowsAsAWhole(select)) {
            return new Rows(loop, columns);
        }
        Rows rows = new Rows(planner.instruments().gathered(loop), columns);
        boolean distinct = select.isDistinct();
        int width = outputs.size();
        long offset = count(select.getOffset(), 0);
        long limit = count(select.getFetch(), Long.MAX_VALUE);
        Comparator<@Nullable Object[]> order = Comparator.comparing(Arrays::asList, ordering.comparator());
        Rows reworked = rows.buffered(planner.layout, all -> {
            Set<Object> seen = new HashSet<>();
            return all.stream()
                    .filter(row -> !distinct || seen.add(Keys.ofFirst(width, row)))
                    .sorted(order)
                    .skip(offset)
                    .limit(limit)
                    .toList();
        });
        return new Rows(reworked.loop(), reworked.columns().subList(0, width));
    }

    /** The same loop, as the one inside which the outputs are read. */
    Loop selecting(Loop rows) {
        return planner.instruments().selecting(rows, select.getSelectList(), scope);
    }

    private Loop groups(Grouping groups) {
        JoinOrder.Nest rows = from.nest();
        JoinOrder.Nest gathered = new JoinOrder.Nest(planner.instruments().gathered(rows.loop()), rows.only());
        return GroupLoops.of(planner.layout, gathered, groups).nest(having);
    }

    private List<Expr> expressions(List<SqlNode> nodes) {
        return nodes.stream().map(node -> planner.expression(node, scope)).toList();
    }

    private long count(@Nullable SqlNode clause, long otherwise) {
        if (clause == null) {
            return otherwise;
        }
        if (clause instanceof SqlLiteral number) {
            return number.longValue(false);
        }
        throw planner.query.mistake(clause, "expected a whole number");
    }
}
