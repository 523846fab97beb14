package dev.carousel.engine.state;

/** The present rows of a relation, kept by following its changes. */
public final class Mirror {
    private final RowStore rows;
    private final Index bySeq;

    public Mirror(RowStore rows) {
        this.rows = rows;
        this.bySeq = rows.indexOn(Row.SEQ);
    }

    public RowStore rows() {
        return rows;
    }

    /** The position of a row with this identity, or {@link RowStore#NONE}. */
    public int positionOf(long seq) {
        return bySeq.oldest(Keys.of(seq));
    }

    public void add(Row row) {
        rows.add(row);
    }

    /** Removes the row with this identity, if it is here. */
    public void remove(long seq) {
        int position = positionOf(seq);
        if (position != RowStore.NONE) {
            rows.remove(position);
        }
    }
}
