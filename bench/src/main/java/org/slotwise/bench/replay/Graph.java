package org.slotwise.bench.replay;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slotwise.bench.workload.Job;
import org.slotwise.job.Request;

/** A workload's prerequisites and workflows, by rank. The members of a workflow are neighbours. */
final class Graph {
    private static final int[] NONE = {};

    private final List<Job> jobs;

    /** Of each job, those that it runs after and then those that it runs after in any case; empty if no job has any. */
    private final int[][] prerequisites;

    private final boolean hasWorkflows;

    Graph(List<Job> jobs) {
        this.jobs = jobs;
        hasWorkflows = jobs.stream().anyMatch(job -> !job.links().workflow().isEmpty());
        boolean hasEdges = jobs.stream().anyMatch(job -> job.links().hasPrerequisites());
        prerequisites = new int[hasEdges ? jobs.size() : 0][];
        Map<String, Integer> rankOfId = new HashMap<>();
        for (int rank = 0; rank < prerequisites.length; rank++) {
            rankOfId.put(jobs.get(rank).id(), rank);
        }
        for (int rank = 0; rank < prerequisites.length; rank++) {
            prerequisites[rank] = jobs.get(rank).links().prerequisites().stream()
                    .mapToInt(id -> Objects.requireNonNull(rankOfId.get(id), id))
                    .toArray();
        }
    }

    boolean hasEdges() {
        return prerequisites.length > 0;
    }

    int[] prerequisitesOf(int rank) {
        return hasEdges() ? prerequisites[rank] : NONE;
    }

    boolean isInWorkflow(int rank) {
        return hasWorkflows && !jobs.get(rank).links().workflow().isEmpty();
    }

    /** The rank after the last member of this job's workflow. */
    int endOfWorkflow(int rank) {
        String name = jobs.get(rank).links().workflow();
        int end = rank + 1;
        while (end < jobs.size() && jobs.get(end).links().workflow().equals(name)) {
            end++;
        }
        return end;
    }

    /**
     * Adds a job's prerequisites to its request.
     *
     * @param first the first rank of the call that submits it; those from there on have no handle yet
     */
    void addTo(Request request, int rank, int first, long[] handles) {
        int[] ranks = prerequisitesOf(rank);
        for (int i = 0; i < ranks.length; i++) {
            boolean mustFinish = i < jobs.get(rank).links().after().size();
            if (ranks[i] >= first && mustFinish) {
                request.afterMember(ranks[i] - first);
            } else if (ranks[i] >= first) {
                request.afterAnyMember(ranks[i] - first);
            } else if (mustFinish) {
                request.after(handles[ranks[i]]);
            } else {
                request.afterAny(handles[ranks[i]]);
            }
        }
    }
}
