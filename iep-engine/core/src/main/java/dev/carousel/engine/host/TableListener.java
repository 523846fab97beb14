package dev.carousel.engine.host;

/** Follows a {@link SavedTable}. It is called on the graph's thread, so it should only take note. */
public interface TableListener {
    void added(TableRow row);

    /** A row has left a mirror. Rows that leave by age are not reported: their time follows from the table's keep. */
    void removed(long id);
}
