/** The contract of the jobs that reach the outside on behalf of a live graph. */
package dev.carousel.iepse.job;
