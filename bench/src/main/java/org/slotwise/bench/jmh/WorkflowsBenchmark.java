package org.slotwise.bench.jmh;

import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.Scheduler;
import org.slotwise.bench.baseline.FlatWorkflow;
import org.slotwise.bench.loads.Checks;
import org.slotwise.bench.loads.DrawnWorkflow;
import org.slotwise.job.Request;

/** One decision on a workflow of 120 members, beside one greedy pass over it on flat arrays. */
@SuppressWarnings("NullAway.Init")
public class WorkflowsBenchmark extends Defaults {
    private static final int MEMBERS = 120;

    @State(Scope.Thread)
    public static class InKernel {
        @Param({"loose", "unreachable"})
        public String deadline;

        private final DrawnWorkflow workflow = new DrawnWorkflow(MEMBERS);
        private final Scheduler scheduler = workflow.machine();
        private final long[] jobs = new long[MEMBERS];
        private List<Request> members;
        private boolean accepted;

        @Setup
        public void draw() {
            members = workflow.dueBy(
                    switch (deadline) {
                        case "loose" -> workflow.looseDeadline();
                        case "unreachable" -> workflow.unreachableDeadline();
                        default ->
                            throw new IllegalArgumentException("the deadline is loose or unreachable, not " + deadline);
                    });
        }

        /** Dependents go first, so that no handle is stale when its turn comes. */
        void empty() {
            if (accepted) {
                for (int member = MEMBERS - 1; member >= 0; member--) {
                    scheduler.cancel(jobs[member]);
                }
                scheduler.dispatch();
            }
        }

        @TearDown
        public void check() {
            Checks.that(
                    accepted == deadline.equals("loose"), "the workflow was " + (accepted ? "accepted" : "refused"));
            Checks.same("the number of waiting jobs", scheduler.waiting(), accepted ? MEMBERS : 0);
            int due = workflow.looseDeadline();
            if (!accepted) {
                due = Math.toIntExact(scheduler.refusal().earliestFinish());
                Checks.that(scheduler.submitAll(workflow.dueBy(due), jobs), "the finish on offer was refused");
            }
            workflow.check(Arrays.stream(jobs).map(scheduler::plannedStart).toArray(), due);
        }
    }

    @State(Scope.Thread)
    public static class OnFlat {
        private final DrawnWorkflow workflow = new DrawnWorkflow(MEMBERS);
        private final FlatWorkflow planner = workflow.flat();
        private long[] starts;

        @TearDown
        public void check() {
            workflow.check(starts, workflow.looseDeadline());
        }
    }

    /** A workflow that was accepted is cancelled first. */
    @Benchmark
    public boolean decision(InKernel side) {
        side.empty();
        side.accepted = side.scheduler.submitAll(side.members, side.jobs);
        return side.accepted;
    }

    @Benchmark
    public long[] flat(OnFlat side) {
        side.starts = side.planner.pass();
        return side.starts;
    }
}
