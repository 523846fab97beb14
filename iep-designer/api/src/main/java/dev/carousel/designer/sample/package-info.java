/** Works out an input's columns from a sample of its messages. */
package dev.carousel.designer.sample;
