package org.slotwise.examples.tasks;

import static java.time.Duration.ofMillis;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;

/** Shows a backfill, a deadline that is kept, one that is refused, and a pipeline. */
public final class Demo {
    private final long origin = System.nanoTime();

    private Demo() {}

    /** Prints when each task ran. */
    public static void main(String[] args) throws InterruptedException, ExecutionException {
        try (TaskRunner runner = new TaskRunner(4, ofMillis(100))) {
            Demo demo = new Demo();
            demo.run(runner);
            demo.runPipeline(runner);
        }
    }

    private void run(TaskRunner runner) throws InterruptedException, ExecutionException {
        List<Future<String>> results = List.of(
                runner.submit(3, ofMillis(1000), sleep("index", 800)),
                runner.submit(4, ofMillis(500), sleep("backup, which needs every slot", 400)),
                runner.submit(1, ofMillis(400), sleep("thumbnail, which fits beside index", 300)),
                runner.submit(2, ofMillis(400), ofMillis(2000), sleep("invoice, due at 2000 ms", 300)));
        try {
            System.out.println(runner.submit(4, ofMillis(400), ofMillis(900), sleep("report", 300))
                    .get());
        } catch (RejectedExecutionException refusal) {
            System.out.println("report is refused: " + refusal.getMessage());
        }
        for (Future<String> result : results) {
            System.out.println(result.get());
        }
    }

    private void runPipeline(TaskRunner runner) throws InterruptedException, ExecutionException {
        List<Stage<String>> stages = List.of(
                new Stage<>(4, ofMillis(300), List.of(), sleep("pipeline: fetch", 200)),
                new Stage<>(2, ofMillis(400), List.of(0), sleep("pipeline: compile, after fetch", 300)),
                new Stage<>(2, ofMillis(300), List.of(0), sleep("pipeline: lint, after fetch", 200)),
                new Stage<>(1, ofMillis(200), List.of(1, 2), sleep("pipeline: publish, after both", 100)));
        for (Future<String> result : runner.submitPipeline(ofMillis(1500), stages)) {
            System.out.println(result.get());
        }
    }

    private Callable<String> sleep(String name, long millis) {
        return () -> {
            long start = elapsedMillis();
            Thread.sleep(millis);
            return "%4d to %4d ms  %s".formatted(start, elapsedMillis(), name);
        };
    }

    private long elapsedMillis() {
        return (System.nanoTime() - origin) / 1_000_000;
    }
}
