package org.slotwise.bench.workload.generator;

import java.util.ArrayList;
import java.util.List;
import org.slotwise.bench.workload.Job;
import org.slotwise.bench.workload.Workload;

/** Jobs in submission order, numbered from 1. Each iteration makes the same jobs again, in bounded memory. */
public interface Generator extends Iterable<Job> {
    /** The size of the machine that the jobs are made for. */
    long capacity();

    /** What a summary calls these jobs. */
    String name();

    /** All the jobs at once. */
    default Workload workload() {
        List<Job> jobs = new ArrayList<>();
        forEach(jobs::add);
        return Workload.of(name(), capacity(), jobs);
    }
}
