/** Routes from and to DDS topics. */
package dev.carousel.ddsbc;
