package org.slotwise.examples.tasks;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Gates order the tasks, and limits are minutes, so that a busy machine changes no outcome. */
@Timeout(60)
class TaskRunnerTest {
    private final TaskRunner runner = new TaskRunner(4, ofSeconds(1));
    private final CompletableFuture<String> gate = new CompletableFuture<>();
    private final List<String> started = new CopyOnWriteArrayList<>();

    @AfterEach
    void close() {
        gate.complete("open");
        runner.close();
    }

    @Test
    void tasksFromManyThreadsAllRunAndNeverExceedTheSlots() throws Exception {
        AtomicInteger inUse = new AtomicInteger();
        List<Callable<Future<Integer>>> submissions = IntStream.range(0, 200)
                .map(i -> 1 + i % 4)
                .<Callable<Future<Integer>>>mapToObj(width -> () -> runner.submit(width, ofMinutes(1), () -> {
                    int seen = inUse.addAndGet(width);
                    Thread.sleep(1);
                    inUse.addAndGet(-width);
                    return seen;
                }))
                .toList();
        ExecutorService clients = Executors.newFixedThreadPool(8);
        for (Future<Future<Integer>> submission : clients.invokeAll(submissions)) {
            assertThat(submission.get().get()).isBetween(1, 4);
        }
        clients.shutdown();
    }

    @Test
    void aShortTaskBackfillsAndALongOneDoesNotDelayTheHead() throws Exception {
        Future<String> first = runner.submit(3, ofMinutes(10), gate::get);
        Future<Boolean> head = runner.submit(4, ofMinutes(1), record("head"));
        Future<Boolean> slow = runner.submit(1, ofMinutes(20), record("long"));
        runner.submit(1, ofMinutes(5), record("short")).get();
        gate.complete("open");
        awaitAll(first, head, slow);
        assertThat(started).containsExactly("short", "head", "long");
    }

    @Test
    void aDeadlineGoesAheadOfTheQueueOrIsRefused() throws Exception {
        Future<String> first = runner.submit(4, ofMinutes(10), gate::get);
        Future<Boolean> queued = runner.submit(4, ofMinutes(60), record("queued"));
        Future<Boolean> due = runner.submit(4, ofMinutes(5), ofMinutes(16), record("due"));
        assertThatExceptionOfType(RejectedExecutionException.class)
                .isThrownBy(() -> runner.submit(4, ofMinutes(5), ofMinutes(16), record("one too many"))
                        .get());
        gate.complete("open");
        awaitAll(first, queued, due);
        assertThat(started).containsExactly("due", "queued");
    }

    @Test
    void aTaskIsInterruptedAtItsLimit() throws Exception {
        Future<String> endless = runner.submit(4, ofMillis(50), gate::get);
        assertThat(runner.submit(4, ofMinutes(1), () -> "next").get()).isEqualTo("next");
        assertThatExceptionOfType(CancellationException.class).isThrownBy(endless::get);
    }

    @Test
    void aTaskThatIgnoresItsInterruptKeepsItsSlots() throws Exception {
        CountDownLatch running = new CountDownLatch(1);
        Future<Boolean> stubborn = runner.submit(4, ofMinutes(1), () -> {
            running.countDown();
            return started.add(gate.join());
        });
        running.await();
        stubborn.cancel(true);
        Future<Boolean> next = runner.submit(4, ofMinutes(1), record("next"));
        Thread.sleep(100);
        gate.complete("stubborn returns");
        next.get();
        assertThat(started).containsExactly("stubborn returns", "next");
    }

    @Test
    void aCancelledTaskStopsBlockingTheQueue() throws Exception {
        Future<String> first = runner.submit(3, ofMinutes(10), gate::get);
        Future<Boolean> head = runner.submit(4, ofMinutes(1), record("head"));
        Future<Boolean> behind = runner.submit(1, ofMinutes(20), record("behind"));
        head.cancel(false);
        behind.get();
        assertThat(first).isNotDone();
        assertThat(started).containsExactly("behind");
    }

    @Test
    void aFailingTaskFreesItsSlots() throws Exception {
        Future<Integer> failing = runner.submit(4, ofMinutes(10), () -> Integer.parseInt("x"));
        assertThatExceptionOfType(ExecutionException.class).isThrownBy(failing::get);
        assertThat(runner.submit(4, ofMinutes(1), () -> "next").get()).isEqualTo("next");
    }

    @Test
    void closingWaitsForAcceptedTasksAndRefusesNewOnes() {
        List<Future<Boolean>> accepted = IntStream.range(0, 20)
                .mapToObj(i -> runner.submit(4, ofMinutes(1), record("task")))
                .toList();
        runner.close();
        assertThat(accepted).allMatch(Future::isDone);
        assertThat(started).hasSize(20);
        assertThatExceptionOfType(RejectedExecutionException.class)
                .isThrownBy(() -> runner.submit(1, ofMinutes(1), record("late")).get());
    }

    @Test
    void aPipelineRunsInTheOrderOfItsPrerequisites() throws Exception {
        List<Stage<Boolean>> stages = List.of(stage("publish", 2), stage("fetch"), stage("compile", 1));
        runner.submitPipeline(ofMinutes(4), stages).get(0).get();
        assertThat(started).containsExactly("fetch", "compile", "publish");
    }

    @Test
    void aPipelineThatWouldBeLateOrHasACycleIsRefusedWhole() {
        assertThatExceptionOfType(RejectedExecutionException.class)
                .isThrownBy(() -> runner.submitPipeline(ofSeconds(90), List.of(stage("first"), stage("second", 0))));
        assertThatExceptionOfType(RejectedExecutionException.class)
                .isThrownBy(() -> runner.submitPipeline(ofMinutes(9), List.of(stage("hen", 1), stage("egg", 0))))
                .withMessageContaining("cycle");
        runner.close();
        assertThat(started).isEmpty();
    }

    @Test
    void aStageThatFailsCancelsOnlyThoseAfterIt() {
        Stage<Boolean> failing = new Stage<>(1, ofMinutes(1), List.of(), () -> Integer.parseInt("x") > 0);
        List<Future<Boolean>> results = runner.submitPipeline(
                ofMinutes(9), List.of(failing, stage("next", 0), stage("last", 1), stage("apart")));
        runner.close();
        assertThat(results).extracting(Future::isCancelled).containsExactly(false, true, true, false);
        assertThat(started).containsExactly("apart");
    }

    private Stage<Boolean> stage(String name, Integer... after) {
        return new Stage<>(1, ofMinutes(1), List.of(after), record(name));
    }

    private Callable<Boolean> record(String name) {
        return () -> started.add(name);
    }

    private static void awaitAll(Future<?>... futures) throws InterruptedException, ExecutionException {
        for (Future<?> future : futures) {
            future.get();
        }
    }
}
