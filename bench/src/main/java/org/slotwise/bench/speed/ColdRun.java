package org.slotwise.bench.speed;

import org.slotwise.bench.baseline.Trace;
import org.slotwise.bench.loads.Traces;

/** One replay in a JVM of its own: its time without reading, and the digest of its starts. */
record ColdRun(long nanos, long digest) {
    static final String KERNEL = "kernel";
    static final String FLAT = "flat";

    /** Takes the side, the workload, the number of jobs and the policy, and prints what {@link #parse} reads. */
    public static void main(String[] args) {
        Trace trace = Traces.named(args[1], Integer.parseInt(args[2]));
        long began = System.nanoTime();
        long digest = args[0].equals(KERNEL) ? Traces.replay(trace, args[3]) : Traces.replayFlat(trace, args[3]);
        System.out.println((System.nanoTime() - began) + " " + digest);
    }

    /** Reads the last line, since a JVM may print notices before it. */
    static ColdRun parse(String output) {
        String[] words =
                output.strip().lines().reduce("", (earlier, last) -> last).split(" ", -1);
        return new ColdRun(Long.parseLong(words[0]), Long.parseLong(words[1]));
    }
}
