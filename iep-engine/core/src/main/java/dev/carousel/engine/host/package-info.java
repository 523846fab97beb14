/** What a program that hosts a graph sees of it: its operators, its tables, and what they ask of the outside. */
package dev.carousel.engine.host;
