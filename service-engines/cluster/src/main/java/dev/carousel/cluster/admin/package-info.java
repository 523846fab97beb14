/** Shows a cluster and changes it, through one of its nodes. */
package dev.carousel.cluster.admin;
