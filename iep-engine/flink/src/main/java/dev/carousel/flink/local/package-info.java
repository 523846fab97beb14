/** Plays a recording on a Flink cluster within this process. */
package dev.carousel.flink.local;
