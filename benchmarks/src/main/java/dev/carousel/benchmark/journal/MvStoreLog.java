package dev.carousel.benchmark.journal;

import java.nio.file.Path;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.LongDataType;

/** H2's store, as a map from a record's number to its bytes, in its mode for a single appending writer. */
final class MvStoreLog implements SyncedLog {
    private final MVStore store;
    private final MVMap<Long, byte[]> records;

    MvStoreLog(Path folder) {
        store = new MVStore.Builder()
                .fileName(folder.resolve("log.mv").toString())
                .autoCommitDisabled()
                .open();
        records = store.openMap(
                "records",
                new MVMap.Builder<Long, byte[]>()
                        .keyType(LongDataType.INSTANCE)
                        .valueType(ByteArrayDataType.INSTANCE)
                        .singleWriter());
    }

    @Override
    public void append(byte[] bytes) {
        records.append(records.sizeAsLong(), bytes);
        store.commit();
        store.sync();
    }

    @Override
    public long readBack() {
        return records.values().stream().mapToLong(bytes -> bytes.length).sum();
    }

    @Override
    public void close() {
        store.close();
    }
}
