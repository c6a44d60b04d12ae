package org.slotwise.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.bench.loads.BusyHost;
import org.slotwise.bench.loads.Cliff;

/**
 * All the calls of one {@link Cliff}. Each run takes up its scheduler, and lasts long beside the cost of setting up
 * another.
 */
@SuppressWarnings("NullAway.Init")
public class CliffsBenchmark extends Defaults {
    @State(Scope.Thread)
    public static class Script {
        @Param({"200", "2000"})
        public int size;

        @Param
        public Cliff cliff;

        BusyHost host;

        @Setup(Level.Invocation)
        public void prepare() {
            host = cliff.prepare(size);
        }

        @TearDown
        public void check() {
            host.check();
        }
    }

    @Benchmark
    public int calls(Script script) {
        int calls = 0;
        while (script.host.step()) {
            calls++;
        }
        return calls;
    }
}
