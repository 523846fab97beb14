package dev.carousel.engine.sql;

import java.time.ZoneOffset;
import java.util.Locale;
import java.util.TimeZone;
import java.util.function.LongSupplier;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.rel.type.TimeFrames;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/** Gives Calcite's functions the graph's clock, in UTC, so that no result depends on the machine. */
record ClockContext(LongSupplier clock) implements DataContext {
    private static final TimeZone UTC = TimeZone.getTimeZone(ZoneOffset.UTC);

    @Override
    public @Nullable Object get(String name) {
        return switch (name) {
            case "currentTimestamp", "localTimestamp", "utcTimestamp" -> clock.getAsLong();
            case "timeZone" -> UTC;
            case "locale" -> Locale.ROOT;
            case "timeFrameSet" -> TimeFrames.CORE;
            default -> null;
        };
    }

    @Override
    public @Nullable SchemaPlus getRootSchema() {
        return null;
    }

    @Override
    public JavaTypeFactory getTypeFactory() {
        return SqlTypes.FACTORY;
    }

    @Override
    public QueryProvider getQueryProvider() {
        throw new UnsupportedOperationException("expressions run no queries of their own");
    }
}
