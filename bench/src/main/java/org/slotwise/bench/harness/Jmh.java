package org.slotwise.bench.harness;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs the benchmarks of one build, each through a JMH process of that build.
 *
 * @param scratch a directory for the temporary files of JMH
 */
public record Jmh(String classPath, Path scratch) {
    /** The class path of the running program. */
    public static String ownClassPath() {
        return System.getProperty("java.class.path");
    }

    /**
     * Runs one case and returns its result.
     *
     * @param forkOptions options for the JVMs that are measured, which {@code JAVA_OPTS} follows
     * @param options further options of JMH's command line
     * @throws BenchmarkFailure if the benchmark throws or finds its result wrong
     */
    public Result run(Case one, String forkOptions, List<String> options) throws IOException {
        Path json = scratch.resolve("result.json");
        Files.deleteIfExists(json);
        List<String> command = new ArrayList<>(List.of(Programs.JAVA, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll(List.of("-Djava.io.tmpdir=" + scratch, "-cp", classPath, "org.openjdk.jmh.Main", exactly(one)));
        one.params().forEach((name, value) -> command.addAll(List.of("-p", name + "=" + value)));
        command.addAll(List.of(
                "-jvmArgs",
                (forkOptions + " " + String.join(" ", Programs.userOptions())).strip(),
                "-foe",
                "true",
                "-tu",
                "ns",
                "-rf",
                "json",
                "-rff",
                json.toString()));
        command.addAll(options);
        Programs.Exit exit = Programs.run(Path.of("").toAbsolutePath(), command);
        if (exit.status() != 0 || !Files.exists(json)) {
            throw new BenchmarkFailure(one, exit.lineWith(exit.output().contains("Exception") ? "Exception" : "Error"));
        }
        return new Result(JsonParser.parseString(Files.readString(json))
                .getAsJsonArray()
                .get(0)
                .getAsJsonObject());
    }

    /**
     * Runs one operation of a case in this JVM, to see that it works. It measures nothing.
     *
     * @throws BenchmarkFailure if the benchmark throws or finds its result wrong
     */
    public static void runOnce(Case one) throws BenchmarkFailure {
        System.setProperty("jmh.ignoreLock", "true");
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(exactly(one))
                .mode(Mode.SingleShotTime)
                .forks(0)
                .warmupIterations(0)
                .measurementIterations(1)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        one.params().forEach(options::param);
        try {
            new Runner(options.build()).runSingle();
        } catch (RunnerException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new BenchmarkFailure(
                    one, String.valueOf(cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause));
        }
    }

    private static String exactly(Case one) {
        return "^" + Pattern.quote(one.benchmark()) + "$";
    }
}
