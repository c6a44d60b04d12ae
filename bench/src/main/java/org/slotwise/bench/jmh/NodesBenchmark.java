package org.slotwise.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.bench.baseline.FlatNodes;
import org.slotwise.bench.baseline.NodePlanner;
import org.slotwise.bench.baseline.NodeTrace;
import org.slotwise.bench.loads.Checks;
import org.slotwise.bench.loads.KernelOnNodes;
import org.slotwise.bench.loads.NodeJobs;

/** A fill, a compression and a replay under EASY on nodes, through the kernel and on flat arrays. The score is for all jobs. */
@SuppressWarnings("NullAway.Init")
public class NodesBenchmark extends Defaults {
    private static final int CANCEL_EVERY = 10;

    @State(Scope.Thread)
    public abstract static class Side {
        @Param({"fill", "compress", "easy"})
        public String work;

        @Param({"100", "1000", "10000"})
        public int size;

        private NodeTrace trace;
        private NodePlanner planner;

        abstract NodePlanner own(NodeTrace jobs);

        abstract NodePlanner other(NodeTrace jobs);

        @Setup
        public void draw() {
            trace = NodeJobs.draw(size);
        }

        @Setup(Level.Invocation)
        public void prepare() {
            planner = prepared(own(trace));
        }

        @TearDown
        public void check() {
            Checks.sameStarts(planner.starts(), run(prepared(other(trace))).starts());
        }

        NodePlanner run() {
            return run(planner);
        }

        private NodePlanner run(NodePlanner ready) {
            switch (work) {
                case "fill" -> ready.fill();
                case "compress" -> ready.compress(CANCEL_EVERY);
                case "easy" -> ready.replayEasy();
                default -> throw new IllegalArgumentException("the work is fill, compress or easy, not " + work);
            }
            return ready;
        }

        private NodePlanner prepared(NodePlanner fresh) {
            if (work.equals("compress")) {
                fresh.fill();
            }
            return fresh;
        }
    }

    public static class InKernel extends Side {
        @Override
        NodePlanner own(NodeTrace jobs) {
            return new KernelOnNodes(jobs);
        }

        @Override
        NodePlanner other(NodeTrace jobs) {
            return new FlatNodes(jobs);
        }
    }

    public static class OnFlat extends Side {
        @Override
        NodePlanner own(NodeTrace jobs) {
            return new FlatNodes(jobs);
        }

        @Override
        NodePlanner other(NodeTrace jobs) {
            return new KernelOnNodes(jobs);
        }
    }

    @Benchmark
    public NodePlanner kernel(InKernel side) {
        return side.run();
    }

    @Benchmark
    public NodePlanner flat(OnFlat side) {
        return side.run();
    }
}
