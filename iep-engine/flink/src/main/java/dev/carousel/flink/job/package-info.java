/** The job that {@code flink run} starts: graphs between Kafka topics, exactly once. */
package dev.carousel.flink.job;
