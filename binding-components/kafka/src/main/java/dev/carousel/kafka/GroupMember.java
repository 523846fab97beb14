package dev.carousel.kafka;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.carousel.bus.UnavailableException;
import dev.carousel.bus.binding.Inlet;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An address's place in its consumer group, from one connection to the first failure. */
final class GroupMember implements AutoCloseable, ConsumerRebalanceListener {
    private static final Logger LOG = LoggerFactory.getLogger(GroupMember.class);
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration TO_LEAVE = Duration.ofSeconds(1);
    private static final int MAX_RECORDS = 1_000;

    private final KafkaAddress address;
    private final Inlet inlet;
    private final BooleanSupplier returning;
    private final Consumer<byte[], byte[]> consumer;
    private @Nullable Fetched inHand;

    /**
     * @param member lets a server that has crashed take its partitions back at once
     * @param returning whether another connection will follow this one, so that the group should keep its place
     */
    GroupMember(Cluster cluster, Inlet inlet, String member, BooleanSupplier returning) {
        this.returning = returning;
        this.address = cluster.address();
        this.inlet = inlet;
        this.consumer = cluster.consumer(
                address.group(inlet.assembly()),
                Map.of(
                        "group.instance.id",
                        member,
                        // It revokes all partitions at once, so that all which is in hand is read again.
                        "partition.assignment.strategy",
                        RangeAssignor.class.getName(),
                        // Kafka would not say that it has passed over records.
                        "auto.offset.reset",
                        "none",
                        "max.poll.records",
                        MAX_RECORDS));
    }

    void join() {
        if (partitions().isEmpty()) {
            throw new UnavailableException(address + " is waiting: the cluster has no such topic");
        }
        consumer.subscribe(List.of(address.topic()), this);
    }

    /**
     * The records that are in hand, or else the next, if any come soon. No more are fetched until they are committed,
     * but the polling goes on, or the group would give the partitions to another.
     */
    @Nullable
    Fetched poll() {
        ConsumerRecords<byte[], byte[]> records = fetch();
        if (!records.nextOffsets().isEmpty()) {
            inHand = new Fetched(records, inlet);
            consumer.pause(consumer.assignment());
        }
        return inHand;
    }

    void commit(Fetched done) {
        try {
            consumer.commitSync(done.nextOffsets());
        } catch (WakeupException stop) {
            consumer.commitSync(done.nextOffsets(), TO_LEAVE);
        }
        inHand = null;
        consumer.resume(consumer.paused());
    }

    /** Throws unless the topic's leaders and the group's coordinator answer. A poll never says that they do not. */
    void probe() {
        Set<TopicPartition> partitions = partitions();
        if (partitions.isEmpty()) {
            throw new UnavailableException(address + " is waiting: the topic has been deleted");
        }
        consumer.endOffsets(partitions);
        consumer.committed(partitions);
    }

    /** Cuts a wait short, from any thread. */
    void wake() {
        consumer.wakeup();
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        inHand = null;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> assigned) {
        consumer.resume(assigned);
        if (!address.startsAtLatest()) {
            return;
        }
        Set<TopicPartition> all = partitions();
        if (consumer.committed(all).values().stream().allMatch(Objects::isNull)) {
            // Committed now, or a restart before the first record would start later still.
            consumer.commitSync(consumer.endOffsets(all).entrySet().stream()
                    .collect(toMap(Map.Entry::getKey, end -> new OffsetAndMetadata(end.getValue()))));
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(TO_LEAVE)
                .withGroupMembershipOperation(
                        returning.getAsBoolean()
                                ? GroupMembershipOperation.REMAIN_IN_GROUP
                                : GroupMembershipOperation.LEAVE_GROUP));
    }

    private ConsumerRecords<byte[], byte[]> fetch() {
        try {
            return consumer.poll(POLL);
        } catch (InvalidOffsetException e) {
            if (e instanceof OffsetOutOfRangeException gone) {
                LOG.warn(
                        "{} no longer has the offsets {}, so records may have been missed; reading from its oldest",
                        address,
                        gone.offsetOutOfRangePartitions());
            }
            // Also with start=latest, which would otherwise miss the first records of an added partition.
            consumer.seekToBeginning(e.partitions());
            return ConsumerRecords.empty();
        }
    }

    private Set<TopicPartition> partitions() {
        return consumer.partitionsFor(address.topic()).stream()
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .collect(toSet());
    }
}
