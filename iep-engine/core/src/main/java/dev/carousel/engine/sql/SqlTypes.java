package dev.carousel.engine.sql;

import dev.carousel.event.ColumnType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Our column types in Calcite's terms. */
final class SqlTypes {
    /** A decimal column has no declared scale, so it is given the largest that a value can have. */
    static final int DECIMAL_SCALE = 38;

    static final JavaTypeFactory FACTORY = new JavaTypeFactoryImpl(new Rules()) {
        @Override
        public Charset getDefaultCharset() {
            return StandardCharsets.UTF_8;
        }
    };

    private SqlTypes() {}

    static RelDataType of(ColumnType type) {
        return nullable(
                type == ColumnType.DECIMAL
                        ? FACTORY.createSqlType(SqlTypeName.DECIMAL, 2 * DECIMAL_SCALE, DECIMAL_SCALE)
                        : FACTORY.createSqlType(SqlTypeName.valueOf(type.name())));
    }

    static RelDataType nullable(RelDataType type) {
        return FACTORY.createTypeWithNullability(type, true);
    }

    /** The column type that holds values of a SQL type, or null if none does. */
    static @Nullable ColumnType columnType(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case CHAR, VARCHAR -> ColumnType.VARCHAR;
            case TINYINT, SMALLINT, INTEGER -> ColumnType.INTEGER;
            case BIGINT -> ColumnType.BIGINT;
            case REAL, FLOAT, DOUBLE -> ColumnType.DOUBLE;
            case DECIMAL -> ColumnType.DECIMAL;
            case BOOLEAN -> ColumnType.BOOLEAN;
            case DATE -> ColumnType.DATE;
            case TIME -> ColumnType.TIME;
            case TIMESTAMP -> ColumnType.TIMESTAMP;
            default -> null;
        };
    }

    private static final class Rules extends RelDataTypeSystemImpl {
        private static final int MILLISECONDS = 3;

        @Override
        public int getDefaultPrecision(SqlTypeName type) {
            return type == SqlTypeName.TIME || type == SqlTypeName.TIMESTAMP
                    ? MILLISECONDS
                    : super.getDefaultPrecision(type);
        }

        @Override
        public int getMaxPrecision(SqlTypeName type) {
            return type == SqlTypeName.DECIMAL ? 4 * DECIMAL_SCALE : super.getMaxPrecision(type);
        }

        @Override
        public int getMaxScale(SqlTypeName type) {
            return type == SqlTypeName.DECIMAL ? DECIMAL_SCALE : super.getMaxScale(type);
        }

        @Override
        public boolean shouldConvertRaggedUnionTypesToVarying() {
            return true;
        }

        @Override
        public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType argument) {
            return SqlTypeUtil.isIntType(argument) ? of(ColumnType.BIGINT) : widest(argument);
        }

        @Override
        public RelDataType deriveAvgAggType(RelDataTypeFactory factory, RelDataType argument) {
            return widest(argument);
        }

        private static RelDataType widest(RelDataType number) {
            return of(SqlTypeUtil.isDecimal(number) ? ColumnType.DECIMAL : ColumnType.DOUBLE);
        }
    }
}
