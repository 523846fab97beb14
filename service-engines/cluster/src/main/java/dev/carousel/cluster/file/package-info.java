/** Reads the file of networks, and makes an assembly of each agent. */
package dev.carousel.cluster.file;
