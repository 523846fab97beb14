package dev.carousel.engine.sql;

import dev.carousel.engine.state.Row;
import dev.carousel.event.ColumnType;
import dev.carousel.event.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.DynamicRecordTypeImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;

/** Calcite's validator over the sources of one query. */
final class Validator extends SqlValidatorImpl {
    /** A column that every source has, unless it has its own of that name. {@code *} leaves it out. */
    record Hidden(String name, ColumnType type, int column) {}

    private static final List<Hidden> HIDDEN = List.of(
            new Hidden("row_time", ColumnType.TIMESTAMP, Row.AT), new Hidden("row_seq", ColumnType.BIGINT, Row.SEQ));

    private final List<SqlSource> sources;

    /** @param untyped tables whose columns are not known yet: any name is taken to be one of theirs */
    Validator(List<SqlSource> sources, List<String> untyped) {
        super(
                FunctionTable.INSTANCE,
                catalog(sources, untyped),
                SqlTypes.FACTORY,
                SqlValidator.Config.DEFAULT.withIdentifierExpansion(true).withConformance(QueryParser.DIALECT));
        this.sources = sources;
    }

    static List<Hidden> hiddenIn(Schema schema) {
        return HIDDEN.stream()
                .filter(hidden -> schema.indexOf(hidden.name()) < 0)
                .toList();
    }

    /** Calcite calls this for each column that a {@code *} stands for. */
    @Override
    protected void addToSelectList(
            List<SqlNode> list,
            Set<String> aliases,
            List<Map.Entry<String, RelDataType>> fields,
            SqlNode column,
            SelectScope scope,
            boolean includeSystemVars) {
        if (!(column instanceof SqlIdentifier name && isHidden(name, scope))) {
            super.addToSelectList(list, aliases, fields, column, scope, includeSystemVars);
        }
    }

    private boolean isHidden(SqlIdentifier column, SelectScope scope) {
        var owner = scope.fullyQualify(column).namespace;
        var table = owner == null ? null : owner.getTable();
        return table != null
                && sources.stream()
                        .filter(source -> table.getQualifiedName().contains(source.name()))
                        .flatMap(source -> hiddenIn(source.schema()).stream())
                        .anyMatch(hidden -> hidden.name().equals(column.names.get(column.names.size() - 1)));
    }

    private static CalciteCatalogReader catalog(List<SqlSource> sources, List<String> untyped) {
        CalciteSchema root = CalciteSchema.createRootSchema(false, false);
        sources.forEach(source -> root.add(source.name(), table(rowType(source.schema()))));
        untyped.forEach(name -> root.add(name, table(new DynamicRecordTypeImpl(SqlTypes.FACTORY))));
        var config = new CalciteConnectionConfigImpl(new Properties())
                .set(CalciteConnectionProperty.CASE_SENSITIVE, "false");
        return new CalciteCatalogReader(root, List.of(), SqlTypes.FACTORY, config);
    }

    private static RelDataType rowType(Schema schema) {
        List<String> names = new ArrayList<>(schema.names());
        List<RelDataType> types = new ArrayList<>();
        schema.columns().forEach(column -> types.add(SqlTypes.of(column.type())));
        for (Hidden hidden : hiddenIn(schema)) {
            names.add(hidden.name());
            types.add(SqlTypes.of(hidden.type()));
        }
        return SqlTypes.FACTORY.createStructType(types, names);
    }

    private static AbstractTable table(RelDataType rowType) {
        return new AbstractTable() {
            @Override
            public RelDataType getRowType(RelDataTypeFactory factory) {
                return rowType;
            }
        };
    }
}
