package dev.carousel.flink.job;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record of a topic. It is public for Flink's serializer.
 *
 * @param at when its events count as having arrived
 * @param value null for a tombstone
 */
public record Fetched(int partition, long offset, long at, byte @Nullable [] value) {
    /** Of no partition. It says that the reader has been given all of its own. */
    static final Fetched ALL_DEALT = new Fetched(-1, -1, Horizon.UNKNOWN, null);

    /** Stands for the record before the first that a reader will take from a partition. */
    static Fetched before(int partition, long firstOffset) {
        return new Fetched(partition, firstOffset - 1, Horizon.UNKNOWN, null);
    }

    static final class Schema implements KafkaRecordDeserializationSchema<Fetched> {
        @Override
        public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Fetched> out) {
            // Nothing arrives after it is read, and one fast clock must not fire everyone's deadlines.
            long now = System.currentTimeMillis();
            long at = record.timestamp() < 0 ? now : Math.min(record.timestamp(), now);
            out.collect(new Fetched(record.partition(), record.offset(), at, record.value()));
        }

        @Override
        public TypeInformation<Fetched> getProducedType() {
            return TypeInformation.of(Fetched.class);
        }
    }
}
