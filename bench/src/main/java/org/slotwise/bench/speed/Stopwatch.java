package org.slotwise.bench.speed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;
import org.slotwise.bench.harness.Case;
import org.slotwise.bench.harness.Catalog;
import org.slotwise.bench.harness.Jmh;
import org.slotwise.bench.harness.Result;

/** Times JMH cases for the tables, each once, with an effort that fits the length of its operation. */
final class Stopwatch {
    /** JMH's options for a kind of operation. On two cores the compiler needs about three seconds for the kernel. */
    enum Effort {
        /** For an operation well under a second. */
        FORKS("-f 5 -wi 3 -w 1s -i 2 -r 1s"),
        /** For the search on nodes, which takes about five seconds to be fully compiled. */
        WELL_WARMED_FORKS("-f 3 -wi 6 -w 1s -i 2 -r 1s"),
        /** For an operation of about a second. */
        LONG_FORKS("-f 3 -wi 3 -w 1s -i 2 -r 1s"),
        /** For an operation of seconds, beside which compilation does not count. */
        COLD_FORKS("-f 3 -wi 0 -i 1 -r 400ms"),
        /** Where set-up takes long, or where no error is shown. */
        ONE_FORK("-f 1 -wi 3 -w 1s -i 4 -r 1s"),
        /** For an operation of a few seconds. */
        FEW_OPERATIONS("-f 1 -wi 1 -w 1s -i 2 -r 1s"),
        /** For an operation of many seconds. */
        ONCE("-f 1 -wi 0 -i 1 -r 400ms"),
        /** For an operation of seconds where no error is shown. */
        ONE_LONG_FORK("-f 1 -wi 1 -w 3s -i 1 -r 2s");

        private final String options;

        Effort(String options) {
            this.options = options;
        }
    }

    private static final String TRIAL_OPTIONS = "-f 1 -wi 0 -i 2 -r 20ms";
    private static final int TRIAL_DIVISOR = 100;

    private final Jmh jmh;
    private final Catalog catalog;
    private final boolean trial;
    private final Map<Case, Result> results = new HashMap<>();

    Stopwatch(Path scratch, boolean trial) throws IOException {
        jmh = new Jmh(Jmh.ownClassPath(), scratch);
        catalog = Catalog.read(jmh.classPath());
        this.trial = trial;
    }

    /** The size that stands in for a row's own, which is smaller in a trial. */
    int actual(int size) {
        return trial ? Math.max(100, size / TRIAL_DIVISOR) : size;
    }

    boolean has(String benchmark) {
        return !catalog.select(benchmark).isEmpty();
    }

    Result run(String benchmark, int size, Effort effort) throws IOException {
        List<Case> cases = catalog.select(benchmark + " size=" + actual(size));
        if (cases.size() != 1) {
            throw new IllegalArgumentException("'" + benchmark + "' names " + cases.size() + " cases, not one");
        }
        Result result = results.get(cases.get(0));
        if (result == null) {
            String options = trial ? TRIAL_OPTIONS : effort.options;
            result = jmh.run(cases.get(0), "-Xms2g -Xmn256m", List.of(options.split(" ", -1)));
            results.put(cases.get(0), result);
        }
        return result;
    }

    /** The time of one operation. The samples are the forks, or the iterations if there is one fork. */
    Estimate perOperation(String benchmark, int size, Effort effort) throws IOException {
        double[][] forks = run(benchmark, size, effort).scores();
        return Estimate.of(
                forks.length == 1
                        ? forks[0]
                        : Arrays.stream(forks).mapToDouble(StatUtils::mean).toArray());
    }

    /** The time for each job, of an operation that handles all of them. */
    Estimate perJob(String benchmark, int size, Effort effort) throws IOException {
        return perOperation(benchmark, size, effort).per(actual(size));
    }
}
