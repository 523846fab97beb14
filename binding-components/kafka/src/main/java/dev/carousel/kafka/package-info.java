/** Kafka topics, read and written in transactions. */
package dev.carousel.kafka;
