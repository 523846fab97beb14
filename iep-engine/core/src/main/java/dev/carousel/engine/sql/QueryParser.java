package dev.carousel.engine.sql;

import dev.carousel.source.InvalidSourceException;
import dev.carousel.source.SourceText;
import java.util.Collection;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.impl.ParseException;
import org.apache.calcite.sql.parser.impl.SqlParserImpl;
import org.apache.calcite.sql.parser.impl.Token;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;

/** Runs Calcite's parser, and words its complaints for users. */
final class QueryParser {
    /** Standard SQL, plus the != and % that everyone types. */
    static final SqlConformance DIALECT = new SqlDelegatingConformance(SqlConformanceEnum.DEFAULT) {
        @Override
        public boolean isBangEqualAllowed() {
            return true;
        }

        @Override
        public boolean isPercentRemainderAllowed() {
            return true;
        }

        @Override
        public boolean shouldConvertRaggedUnionTypesToVarying() {
            return true;
        }
    };

    private static final int MAX_EXPECTED_SHOWN = 4;

    private QueryParser() {}

    /** @param names the operators and columns that the query may mention */
    static SqlNode parse(SourceText text, Collection<String> names) {
        SqlParser.Config config = SqlParser.config()
                .withUnquotedCasing(Casing.UNCHANGED)
                .withConformance(DIALECT)
                .withParserFactory(reader -> {
                    SqlParserImpl parser = new SqlParserImpl(reader);
                    parser.ReInit(new NameLexer(text.value(), names));
                    parser.setOriginalSql(text.value());
                    return parser;
                });
        try {
            SqlNodeList statements = SqlParser.create(text.value(), config).parseStmtList();
            if (statements.size() != 1 || !statements.get(0).isA(SqlKind.QUERY)) {
                throw new InvalidSourceException(text.location(), "expected one SELECT");
            }
            return statements.get(0);
        } catch (SqlParseException e) {
            throw explain(text, e);
        }
    }

    static InvalidSourceException mistake(SourceText text, SqlParserPos place, String message) {
        return new InvalidSourceException(text.locationOf(place.getLineNum(), place.getColumnNum()), message);
    }

    private static InvalidSourceException explain(SourceText text, SqlParseException e) {
        if (!(e.getCause() instanceof ParseException cause) || cause.currentToken == null) {
            String message = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            return mistake(
                    text,
                    e.getPos() == null ? SqlParserPos.ZERO : e.getPos(),
                    message.replaceAll(" at line \\d+, column \\d+", ""));
        }
        Token token = cause.currentToken.next;
        Collection<String> expected = e.getExpectedTokenNames();
        String hint = "; look for a missing comma, bracket or operand here, or put a reserved word in double quotes";
        if (token.image.equals("'")) {
            hint = "; this quote is never closed";
        } else if (!expected.isEmpty() && expected.size() <= MAX_EXPECTED_SHOWN) {
            hint = "; expected " + String.join(" or ", expected);
        }
        return mistake(
                text,
                new SqlParserPos(token.beginLine, token.beginColumn),
                token.image.isEmpty()
                        ? "the SQL ends too soon; look for a missing bracket or operand"
                        : "the SQL cannot go on with " + token.image + hint);
    }
}
