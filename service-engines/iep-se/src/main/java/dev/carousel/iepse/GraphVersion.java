package dev.carousel.iepse;

import dev.carousel.engine.Graph;
import dev.carousel.iepse.job.Job;
import dev.carousel.journal.GraphSource;

/** A graph as one version of an assembly has it, with the jobs that reach the outside for it. */
record GraphVersion(String assembly, GraphSource source, Job jobs) {
    Graph graph() {
        return source.graph();
    }
}
