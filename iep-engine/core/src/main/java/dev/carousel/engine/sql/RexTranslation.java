package dev.carousel.engine.sql;

import static dev.carousel.engine.sql.ScalarCompiler.REX;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexRangeRef;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;
import org.apache.calcite.sql2rel.NullInitializerExpressionFactory;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/** Has Calcite translate one expression. The parts that we plan ourselves, such as columns, become its operands. */
final class RexTranslation implements SqlRexContext {
    private final SqlValidator validator;
    private final Function<SqlNode, @Nullable Expr> ownPart;
    private final List<Expr> operands = new ArrayList<>();

    RexTranslation(SqlValidator validator, Function<SqlNode, @Nullable Expr> ownPart) {
        this.validator = validator;
        this.ownPart = ownPart;
    }

    List<Expr> operands() {
        return operands;
    }

    @Override
    public RexNode convertExpression(SqlNode node) {
        Expr operand = ownPart.apply(node);
        if (operand != null) {
            operands.add(operand);
            return REX.makeInputRef(operand.type(), operands.size() - 1);
        }
        if (node instanceof SqlLiteral literal) {
            return convertLiteral(literal);
        }
        if (node instanceof SqlIntervalQualifier unit) {
            return REX.makeIntervalLiteral(unit);
        }
        SqlCall call = Objects.requireNonNull(
                node instanceof SqlIdentifier name ? validator.makeNullaryCall(name) : (SqlCall) node);
        return Objects.requireNonNull(StandardConvertletTable.INSTANCE.get(call))
                .convertCall(this, call);
    }

    @Override
    public RexNode convertLiteral(SqlLiteral written) {
        SqlLiteral literal = validator.resolveLiteral(written);
        if (literal.getValue() == null) {
            RelDataType type = validator.getValidatedNodeTypeIfKnown(literal);
            return REX.makeNullLiteral(type == null ? SqlTypes.FACTORY.createSqlType(SqlTypeName.NULL) : type);
        }
        if (SqlTypeName.INTERVAL_TYPES.contains(literal.getTypeName())) {
            return REX.makeIntervalLiteral(
                    literal.getValueAs(BigDecimal.class), literal.getValueAs(SqlIntervalQualifier.class));
        }
        return switch (literal.getTypeName()) {
            case SYMBOL -> REX.makeFlag(literal.getValueAs(Enum.class));
            case CHAR -> REX.makeCharLiteral(literal.getValueAs(NlsString.class));
            default -> REX.makeLiteral(literal.getValue(), literal.createSqlType(SqlTypes.FACTORY));
        };
    }

    @Override
    public boolean hasEmptyGroup() {
        return true;
    }

    @Override
    public RexBuilder getRexBuilder() {
        return REX;
    }

    @Override
    public RexRangeRef getSubQueryExpr(SqlCall call) {
        throw new UnsupportedOperationException(call.getOperator().getName());
    }

    @Override
    public RelDataTypeFactory getTypeFactory() {
        return SqlTypes.FACTORY;
    }

    @Override
    public InitializerExpressionFactory getInitializerExpressionFactory() {
        return NullInitializerExpressionFactory.INSTANCE;
    }

    @Override
    public SqlValidator getValidator() {
        return validator;
    }
}
