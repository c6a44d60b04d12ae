package org.slotwise.bench.workload.format;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.HashMap;
import java.util.Map;

/** Tells the runs of an export apart, and numbers them as they come. Most ids have one run, which costs no object. */
final class SacctRuns {
    static final int NEW = -1;

    /** Rows that agree in these are one run. */
    record Run(String id, long submit, long start) {}

    private final Object2IntOpenHashMap<String> firstOfId = new Object2IntOpenHashMap<>();
    private final LongArrayList submits = new LongArrayList();
    private final LongArrayList starts = new LongArrayList();
    private final Map<Run, Integer> later = new HashMap<>();
    private final Map<String, Integer> laterOfId = new HashMap<>();

    /** The run's number, or {@link #NEW}. */
    int placeOf(Run run) {
        int first = firstOfId.getOrDefault(run.id(), NEW);
        if (first == NEW || (submits.getLong(first) == run.submit() && starts.getLong(first) == run.start())) {
            return first;
        }
        return later.getOrDefault(run, NEW);
    }

    /** Gives a new run the next number, and returns a name that no other run has. */
    String add(Run run) {
        int place = submits.size();
        submits.add(run.submit());
        starts.add(run.start());
        if (!firstOfId.containsKey(run.id())) {
            firstOfId.put(run.id(), place);
            return run.id();
        }
        later.put(run, place);
        return run.id() + "#" + (1 + laterOfId.merge(run.id(), 1, Integer::sum));
    }

    /** When the first of an id's several runs started, or -1 if it has only one. */
    long firstStartOf(String id) {
        return laterOfId.containsKey(id) ? starts.getLong(firstOfId.getInt(id)) : -1;
    }
}
