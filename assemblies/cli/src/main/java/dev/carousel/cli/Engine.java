package dev.carousel.cli;

/** What runs a graph over a recording. */
enum Engine {
    EMBEDDED(256),

    /** It has a task for each key group at most. */
    FLINK(128);

    final int greatestParallelism;

    Engine(int greatestParallelism) {
        this.greatestParallelism = greatestParallelism;
    }
}
