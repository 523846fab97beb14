package dev.carousel.replay;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One format of recording. */
interface EntryReader {
    /** The next entry, or null at the end. A BadEventException concerns {@link #line}. */
    @Nullable
    Entry next() throws IOException;

    long line();
}
