package org.slotwise.bench.baseline;

/** Finite best-effort jobs for one machine, in submission order. A job's index is its rank. */
public final class Trace {
    public final int capacity;
    public final long[] submit;
    public final int[] width;
    public final long[] limit;
    public final long[] runtime;
    public final int[] priority;

    public Trace(int capacity, int size) {
        this.capacity = capacity;
        submit = new long[size];
        width = new int[size];
        limit = new long[size];
        runtime = new long[size];
        priority = new int[size];
    }

    public int size() {
        return submit.length;
    }
}
