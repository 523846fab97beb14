/** What another version of a graph would have made of the same history. */
package dev.carousel.debugger.backtest;
