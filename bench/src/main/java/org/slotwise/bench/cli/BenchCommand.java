package org.slotwise.bench.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slotwise.bench.harness.BenchmarkFailure;
import org.slotwise.bench.harness.Case;
import org.slotwise.bench.harness.Catalog;
import org.slotwise.bench.harness.Jmh;
import org.slotwise.bench.harness.Result;
import org.slotwise.bench.harness.Scratch;
import org.slotwise.bench.regression.Comparison;
import org.slotwise.bench.regression.Computer;
import org.slotwise.bench.regression.Findings;
import org.slotwise.bench.regression.ForkedSide;
import org.slotwise.bench.regression.RegressionRun;
import org.slotwise.bench.regression.Revision;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs JMH suites, alone or against another revision. */
@Command(name = "bench", description = "Runs JMH suites; with a git revision, a regression run.")
@SuppressWarnings("NullAway.Init")
final class BenchCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "SUITE",
            description =
                    "A suite such as fill, a method such as fill.tree, or all. Default: a short set of hot paths.")
    List<String> suites = new ArrayList<>();

    @ArgGroup
    Mode mode = new Mode();

    @Option(
            names = {"-p", "--param"},
            paramLabel = "NAME=V,...",
            description = "Other values for a parameter, as in size=1000,10000.")
    Map<String, String> params = new LinkedHashMap<>();

    @Option(names = "--out", paramLabel = "DIR", description = "Where the results go. Default: bench/target/jmh.")
    @Nullable
    Path directory;

    @ArgGroup(exclusive = false)
    @Nullable
    OwnLog ownLog;

    static final class Mode {
        @Option(
                names = "--against",
                paramLabel = "REV",
                description = "Compare with this git revision; exit 1 if slower or allocating more.")
        @Nullable
        String revision;

        @Option(names = "--smoke", description = "Run each benchmark once at its smallest size, timing nothing.")
        boolean smoke;

        @Option(names = "--list", description = "List the benchmarks and their parameters.")
        boolean list;
    }

    private final Path home = Path.of(System.getProperty("slotwise.home", "")).toAbsolutePath();

    @Override
    public Integer call() throws IOException {
        try (Scratch scratch = new Scratch()) {
            if (ownLog != null) {
                choose(ownLog, scratch.path());
            }
            return run(scratch.path());
        }
    }

    private void choose(OwnLog log, Path scratch) throws IOException {
        if (suites.isEmpty()) {
            suites = List.of(OwnLog.SUITE);
        }
        if (params.putIfAbsent("workload", log.freeze(scratch).toString()) != null) {
            throw new UsageException("give --workload or -p workload, not both");
        }
        params.putIfAbsent("size", OwnLog.FIRST_JOBS);
    }

    private int run(Path scratch) throws IOException {
        Catalog catalog = Catalog.read(Jmh.ownClassPath());
        if ((mode.smoke || mode.list) && suites.isEmpty()) {
            suites = List.of(Catalog.ALL);
        }
        List<Case> cases = select(catalog);
        checkChoice(catalog, cases);
        if (mode.list) {
            catalog.describe(cases).forEach(out()::println);
            return Main.DONE;
        }
        if (mode.smoke) {
            return smoke(Catalog.smallest(cases));
        }
        return mode.revision == null
                ? measure(cases, scratch)
                : compare(Revision.resolve(home, mode.revision), scratch);
    }

    private List<Case> select(Catalog catalog) {
        Map<String, List<String>> overrides = new LinkedHashMap<>();
        params.forEach(
                (name, values) -> overrides.put(name, List.of(values.strip().split("\\s*,\\s*", -1))));
        if (suites.isEmpty()) {
            return RegressionRun.DEFAULT_SET.stream()
                    .flatMap(text -> catalog.select(text).stream())
                    .toList();
        }
        return suites.stream()
                .flatMap(suite -> catalog.select(suite, overrides).stream())
                .distinct()
                .toList();
    }

    private void checkChoice(Catalog catalog, List<Case> cases) {
        for (String suite : suites) {
            if (catalog.select(suite, Map.of()).isEmpty()) {
                throw new UsageException("no benchmark is named '" + suite + "': use one of "
                        + String.join(", ", catalog.suites()) + ", or see 'slotwise bench --list'");
            }
        }
        if (suites.isEmpty() && !params.isEmpty()) {
            throw new UsageException("--param needs a SUITE, since the default set has fixed parameters");
        }
        for (Case one : cases) {
            if (!one.params().getOrDefault("size", "1").matches("[1-9]\\d{0,8}")) {
                throw new UsageException("size must be a whole number from 1 to 999999999, not '"
                        + one.params().get("size") + "'");
            }
        }
        for (String name : params.keySet()) {
            if (cases.stream().noneMatch(one -> one.params().containsKey(name))) {
                throw new UsageException(
                        "no chosen benchmark has a parameter '" + name + "'; see 'slotwise bench --list'");
            }
        }
    }

    private int smoke(List<Case> cases) {
        int status = Main.DONE;
        for (Case one : cases) {
            try {
                Jmh.runOnce(one);
                out().println("ok  " + one);
            } catch (BenchmarkFailure failure) {
                status = failed(failure);
            }
            out().flush();
        }
        return status;
    }

    private int measure(List<Case> cases, Path scratch) throws IOException {
        Path file = resultFile("results.json");
        Jmh jmh = new Jmh(Jmh.ownClassPath(), scratch);
        int width =
                cases.stream().mapToInt(one -> one.toString().length()).max().orElse(0);
        List<Result> results = new ArrayList<>();
        int status = Main.DONE;
        for (Case one : cases) {
            try {
                Result result = jmh.run(one, "-Xms1g", List.of("-prof", "gc"));
                results.add(result);
                out().println(BenchText.line(one, width, result));
                out().flush();
            } catch (BenchmarkFailure failure) {
                status = failed(failure);
            }
        }
        save(file, results);
        return status;
    }

    private int compare(Revision revision, Path scratch) throws IOException {
        Path baseFile = resultFile("base.json");
        Path currentFile = resultFile("current.json");
        Path jsonFile = resultFile("regression.json");
        Path markdownFile = resultFile("regression.md");
        Revision head = Revision.resolve(home, "HEAD");
        boolean modified = head.differsFromWorkingTree();
        ForkedSide current = new ForkedSide(frozenClassPath(scratch), scratch);
        err().println("building " + revision);
        ForkedSide base = new ForkedSide(revision.build(scratch).toString(), scratch);
        Set<Case> cases = new LinkedHashSet<>(select(current.catalog()));
        cases.addAll(select(base.catalog()));
        cases.removeIf(one -> one.isBaseline() && !suites.contains(one.name()));
        if (cases.stream().noneMatch(one -> base.has(one) && current.has(one))) {
            throw new UsageException("nothing to compare: " + revision + " has none of the chosen benchmarks");
        }
        List<Comparison> comparisons = RegressionRun.compare(cases, base, current, err()::println);
        Findings findings = new Findings(revision, head, modified, Computer.current(), comparisons);
        BenchText.print(findings, out());
        save(jsonFile, findings.json());
        save(markdownFile, findings.markdown());
        save(baseFile, base.results());
        save(currentFile, current.results());
        if (findings.regressed()) {
            return Main.CHECK_FAILED;
        }
        if (comparisons.stream().noneMatch(Comparison::wasCompared)) {
            throw new UsageException("nothing was compared: every chosen benchmark fails in " + revision);
        }
        return Main.DONE;
    }

    /** Copies the running jar, so that a build in the working tree during the run changes nothing. */
    private static String frozenClassPath(Path scratch) throws IOException {
        String own = Jmh.ownClassPath();
        if (own.contains(File.pathSeparator) || !own.endsWith(".jar")) {
            return own;
        }
        return Files.copy(Path.of(own), scratch.resolve("current.jar")).toString();
    }

    private Path resultFile(String name) throws IOException {
        Path folder = directory;
        if (folder == null) {
            folder =
                    Files.isDirectory(home.resolve("bench/target")) ? home.resolve("bench/target/jmh") : Path.of("jmh");
        }
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new UsageException(folder + ": is not a directory");
        }
        Path file = Files.createDirectories(folder).resolve(name);
        OutputFile.check(file);
        return file;
    }

    private void save(Path file, List<Result> results) throws IOException {
        if (!results.isEmpty()) {
            save(file, Result.toJson(results));
        }
    }

    private void save(Path file, String text) throws IOException {
        OutputFile.write(file, writer -> writer.write(text));
        out().flush();
        err().println("saved " + file);
    }

    private int failed(BenchmarkFailure failure) {
        err().println("slotwise: " + TextTable.printable(String.valueOf(failure.getMessage())));
        return Main.CHECK_FAILED;
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }

    private PrintWriter err() {
        return spec.commandLine().getErr();
    }
}
