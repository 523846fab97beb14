package dev.carousel.iepse.database;

import dev.carousel.engine.host.Role;
import dev.carousel.event.Schema;
import dev.carousel.iepse.job.Intake;
import java.util.List;

/** Brings the rows that lie beyond a cursor, or all rows if there is no cursor. */
final class Poller extends QueryJob {
    private final Role.Poll poll;
    private final CursorQuery query;

    Poller(Setting setting, Schema schema, Role.Poll poll, Bookmark bookmark) {
        super(setting, schema, bookmark);
        this.poll = poll;
        this.query = new CursorQuery(poll.query(), schema, poll.cursor());
    }

    @Override
    Worker.Task newTask(Intake intake) {
        Feed feed = new Feed(intake);
        return session -> {
            List<SqlRow> rows = query.page(session, feed.lastKey(), poll.limit());
            if (!rows.isEmpty()) {
                feed.submit(rows, query.hasCursor() ? List.of(query.keyOf(rows.get(rows.size() - 1))) : List.of());
            }
            return poll.every();
        };
    }
}
