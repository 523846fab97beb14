package dev.carousel.flink.host;

import dev.carousel.engine.Stage;
import dev.carousel.engine.host.Keying;
import dev.carousel.engine.host.OperatorInfo;
import dev.carousel.engine.state.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** A graph laid out in a Flink job: an operator for each stage, behind a shuffle by its key. */
public final class Topology {
    public static final TypeInformation<Passage> PASSAGES = TypeInformation.of(Passage.class);

    /** The accumulator that counts what still waits for the clock when the input ends. */
    public static final String PENDING_DEADLINES = "pendingDeadlines";

    /** Unless the job sets its greatest parallelism. It is fixed, since ids and savepoints depend on it. */
    public static final int KEY_GROUPS = 128;

    private final FlinkGraph graph;
    private final List<DataStream<Passage>> sources;
    private final List<SingleOutputStreamOperator<Passage>> stages = new ArrayList<>();

    /** @param columns the position of the key in the rows of each port; -1 where there is none */
    private record KeyHash(int[] columns) implements KeySelector<Passage, Integer> {
        @Override
        public Integer getKey(Passage passage) {
            int column = passage.port() == Passage.OUTAGE ? -1 : columns[passage.port()];
            Object key = column < 0 ? null : passage.values()[column];
            return key == null ? 0 : Keys.of(key).hashCode();
        }
    }

    /**
     * @param sources the events of all its inputs, with watermarks on the time of their steps
     * @param idPrefix starts the id of each row
     */
    public Topology(FlinkGraph graph, List<DataStream<Passage>> sources, List<Outlet> outlets, String idPrefix) {
        this.graph = graph;
        this.sources = sources;
        for (int index = 0; index < graph.stages().size(); index++) {
            stages.add(add(new StageTask(graph.text(), index, List.copyOf(outlets), idPrefix)));
        }
    }

    /** What a job must be set to. */
    public static Configuration settings() {
        return new Configuration()
                // No record is changed once it is emitted, so copies between chained operators would be wasted.
                .set(PipelineOptions.OBJECT_REUSE, true)
                // Rows that overtake a barrier would come back without the watermarks between them.
                .set(CheckpointingOptions.ENABLE_UNALIGNED, false);
    }

    /** The messages of an operator's stage, which include its own. */
    public DataStream<Message> messagesOf(String operator) {
        return stages.get(graph.stageOf(operator)).getSideOutput(Exits.MESSAGES);
    }

    /** One stream for each stage. */
    public List<DataStream<Message>> messages() {
        return stages.stream()
                .<DataStream<Message>>map(stage -> stage.getSideOutput(Exits.MESSAGES))
                .toList();
    }

    public DataStream<Refused> setAside() {
        return union(stages.stream()
                .<DataStream<Refused>>map(stage -> stage.getSideOutput(Exits.SET_ASIDE))
                .toList());
    }

    @SuppressWarnings("unchecked")
    public static <T> DataStream<T> union(List<DataStream<T>> streams) {
        return streams.stream().reduce((some, more) -> some.union(more)).orElseThrow();
    }

    private SingleOutputStreamOperator<Passage> add(StageTask task) {
        Stage stage = graph.stages().get(task.stage());
        String name = graph.graph().name() + "/stage-" + (task.stage() + 1);
        SingleOutputStreamOperator<Passage> operator = union(feedsOf(stage))
                .keyBy(keyOf(stage), Types.INT)
                .transform(name, PASSAGES, new StageOperator(task))
                .uid(name);
        int chosen = operator.getExecutionEnvironment().getMaxParallelism();
        return stage.keying() instanceof Keying.Whole
                ? operator.forceNonParallel()
                : operator.setMaxParallelism(chosen > 0 ? chosen : KEY_GROUPS);
    }

    private List<DataStream<Passage>> feedsOf(Stage stage) {
        Set<Integer> ports = stage.graph().inputs().stream()
                .map(input -> graph.portOf(input.name()))
                .collect(Collectors.toSet());
        List<DataStream<Passage>> feeds = new ArrayList<>();
        // A stage with no input at all still needs the time.
        if (ports.isEmpty() || ports.size() > stage.shuffled().size()) {
            sources.forEach(source -> feeds.add(only(source, ports, FlinkGraph.isStamped(stage))));
        }
        stage.shuffled().stream()
                .map(graph::stageOf)
                .distinct()
                .sorted()
                .forEach(earlier -> feeds.add(only(stages.get(earlier), ports, false)));
        return feeds;
    }

    private DataStream<Passage> only(DataStream<Passage> passages, Set<Integer> ports, boolean outages) {
        boolean[] wanted = new boolean[graph.ports()];
        ports.forEach(port -> wanted[port] = true);
        return passages.filter(passage -> passage.port() == Passage.OUTAGE ? outages : wanted[passage.port()])
                .name("its inputs")
                .setParallelism(passages.getParallelism());
    }

    private KeyHash keyOf(Stage stage) {
        int[] columns = new int[graph.ports()];
        Arrays.fill(columns, -1);
        if (stage.keying() instanceof Keying.ByKey keying) {
            keying.columns().forEach((name, column) -> {
                OperatorInfo input = stage.graph().operator(name).orElseThrow();
                columns[graph.portOf(name)] = input.schema().indexOf(column);
            });
        }
        return new KeyHash(columns);
    }
}
