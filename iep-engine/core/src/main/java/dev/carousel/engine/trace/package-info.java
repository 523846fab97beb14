/** What a traced run tells of its steps: what each operator did with each row, and on what grounds. */
package dev.carousel.engine.trace;
