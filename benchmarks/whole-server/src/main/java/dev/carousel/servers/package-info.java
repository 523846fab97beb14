/** Times whole servers beside bare peers. */
package dev.carousel.servers;
