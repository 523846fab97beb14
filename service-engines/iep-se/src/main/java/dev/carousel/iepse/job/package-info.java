/** What enters a live graph, and the contract of the jobs that reach the outside on its behalf. */
package dev.carousel.iepse.job;
