package org.slotwise.examples.tasks;

import static java.time.Duration.ofMillis;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;

/** Shows a backfill, a deadline that is kept and one that is refused. */
public final class Demo {
    private final long origin = System.nanoTime();

    private Demo() {}

    /** Prints when each task ran. */
    public static void main(String[] args) throws InterruptedException, ExecutionException {
        try (TaskRunner runner = new TaskRunner(4, ofMillis(100))) {
            new Demo().run(runner);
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
