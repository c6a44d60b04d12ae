package org.slotwise.bench.loads;

import org.slotwise.bench.baseline.NodeTrace;
import org.slotwise.bench.loads.JobStream.Widths;

/** Seeded jobs for 128 nodes of 32 cores, of which every fourth has 4 GPUs. They ask for 95% of the cores. */
public final class NodeJobs {
    private static final int NODES = 128;
    private static final int CORES = 32;
    private static final int GPUS = 4;
    private static final double LOAD = 0.95;

    private NodeJobs() {}

    /** One job in four spans 2 to 16 nodes, and one in five needs GPUs. */
    public static NodeTrace draw(int size) {
        NodeTrace trace = new NodeTrace(NODES, CORES, size);
        for (int node = GPUS - 1; node < NODES; node += GPUS) {
            trace.gpusOfNode[node] = GPUS;
        }
        JobStream stream = new JobStream(Widths.ANY);
        double clock = 0;
        for (int job = 0; job < size; job++) {
            int chunks = stream.next(4) == 0 ? 2 << stream.next(4) : 1;
            trace.chunks[job] = chunks;
            trace.gpusOfAChunk[job] = stream.next(5) == 0 ? 1 + stream.next(GPUS) : 0;
            trace.jobs.width[job] = chunks * (1 + stream.next(CORES));
            trace.jobs.limit[job] = stream.nextDuration();
            trace.jobs.runtime[job] = 1L + stream.next((int) trace.jobs.limit[job]);
            trace.jobs.submit[job] = (long) clock;
            clock += trace.jobs.width[job] * (double) trace.jobs.runtime[job] / (LOAD * NODES * CORES);
        }
        return trace;
    }
}
