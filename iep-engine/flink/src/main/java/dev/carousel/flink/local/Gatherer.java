package dev.carousel.flink.local;

import dev.carousel.flink.host.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Hands a replay the rows of all tasks by time, in an order that does not depend on how many there are. */
final class Gatherer extends AbstractStreamOperator<Void> implements OneInputStreamOperator<Message, Void> {
    /** The sort is stable, so one share's rows for one outlet stay in their order. */
    private static final Comparator<Message> ORDER = Comparator.comparing(Message::step)
            .thenComparingInt(Message::outlet)
            .thenComparingInt(Message::share);

    private final UUID lineId;
    private final ArrayList<Message> waiting = new ArrayList<>();

    Gatherer(UUID lineId) {
        this.lineId = lineId;
    }

    @Override
    public void processElement(StreamRecord<Message> element) {
        waiting.add(element.getValue());
    }

    @Override
    public void processWatermark(Watermark mark) throws InterruptedException {
        waiting.sort(ORDER);
        List<Message> due = waiting.subList(0, (int) waiting.stream()
                .takeWhile(message -> message.step().at() <= mark.getTimestamp())
                .count());
        Line line = Line.of(lineId);
        for (Message message : due) {
            line.news.put(new Line.News(message.json(), false));
        }
        due.clear();
    }
}
