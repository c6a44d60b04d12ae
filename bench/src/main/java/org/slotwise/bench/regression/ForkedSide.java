package org.slotwise.bench.regression;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.slotwise.bench.harness.Case;
import org.slotwise.bench.harness.Catalog;
import org.slotwise.bench.harness.Jmh;
import org.slotwise.bench.harness.Result;

/** A build whose forks are real JMH forks, set up so that other load on the machine moves the result little. */
public final class ForkedSide implements Side {
    /** Compiling in the foreground makes warm-up follow the work done; a small young generation is soon paged in. */
    private static final String FORK_OPTIONS = "-Xbatch -XX:+UseSerialGC -Xmn32m";

    private final Path scratch;
    private final Jmh jmh;
    private final Catalog catalog;
    private final List<Result> results = new ArrayList<>();
    private int forks;

    /**
     * The build on a class path.
     *
     * @param scratch a directory that both sides share
     */
    public ForkedSide(String classPath, Path scratch) throws IOException {
        Path own = Files.createTempDirectory(scratch, "side");
        this.scratch = scratch;
        jmh = new Jmh(withProfiler(own) + File.pathSeparator + classPath, own);
        catalog = Catalog.read(classPath);
    }

    /** The benchmarks of this build. */
    public Catalog catalog() {
        return catalog;
    }

    /** JMH's result of every fork so far. */
    public List<Result> results() {
        return List.copyOf(results);
    }

    @Override
    public boolean has(Case one) {
        return catalog.has(one);
    }

    @Override
    public Fork fork(Case one, Effort effort, boolean leads) throws IOException {
        Path turns = scratch.resolve(forks++ + (leads ? TurnProfiler.LEADS : TurnProfiler.FOLLOWS));
        String iterations = String.valueOf(effort.iterations());
        String batch = String.valueOf(effort.batch());
        List<String> options = new ArrayList<>(List.of("-f", "1", "-bm", "ss", "-opi", "1"));
        options.addAll(List.of("-wi", iterations, "-i", iterations, "-wbs", batch, "-bs", batch));
        options.addAll(List.of("-prof", TurnProfiler.class.getName() + ":" + turns, "-prof", "gc"));
        try {
            Result result = jmh.run(one, FORK_OPTIONS, options);
            results.add(result);
            return new Fork(
                    costs(result.scores()[0], result.secondary(TurnProfiler.LABEL)[0], effort.batch()),
                    result.allocatedBytes() / effort.batch());
        } finally {
            Files.write(turns, new byte[effort.iterations() + 1]);
        }
    }

    /**
     * An iteration's cost is the lesser of two upper bounds: the wall time of its timed part, which includes waiting
     * for a core, and its thread's processor time, which includes set-up.
     */
    static List<Double> costs(double[] wallNanos, double[] cpuNanos, int batch) {
        List<Double> costs = new ArrayList<>();
        for (int i = 0; i < wallNanos.length; i++) {
            costs.add((cpuNanos[i] > 0 ? Math.min(wallNanos[i], cpuNanos[i]) : wallNanos[i]) / batch);
        }
        return costs;
    }

    private static Path withProfiler(Path directory) throws IOException {
        String name = TurnProfiler.class.getName().replace('.', '/') + ".class";
        Path copy = directory.resolve(name);
        Files.createDirectories(Objects.requireNonNull(copy.getParent()));
        try (InputStream bytes = Objects.requireNonNull(TurnProfiler.class.getResourceAsStream("/" + name))) {
            Files.copy(bytes, copy);
        }
        return directory;
    }
}
