/** Hosts a graph's stages in keyed Flink operators, whatever feeds them and takes their rows. */
package dev.carousel.flink.host;
