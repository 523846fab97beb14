package dev.carousel.store;

import java.util.stream.Stream;

/** The schemas that belong to no graph. */
final class Schemas {
    /** Tables that graphs share. */
    static final String SHARED = "public";

    /** Users' own tables. H2 lets whoever creates tables in a schema change all of them, so this is not PUBLIC. */
    static final String USERS = "_reference";

    /** A synonym for each private table whose name only one graph uses. */
    static final String SHORT_NAMES = "_names";

    /** The store's own records. */
    static final String SYSTEM = "_carousel";

    private Schemas() {}

    static boolean isReserved(String name) {
        return Stream.of(SHARED, USERS, SHORT_NAMES, SYSTEM, "information_schema", "pg_catalog")
                .anyMatch(name::equalsIgnoreCase);
    }
}
