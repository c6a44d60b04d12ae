package org.slotwise.examples.tasks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.job.Guarantee;
import org.slotwise.job.JobState;
import org.slotwise.job.Kind;
import org.slotwise.job.Listener;
import org.slotwise.job.Request;

/**
 * Runs tasks on a thread pool, so that their widths never add up to more than its slots. A task that reaches its limit
 * is cancelled and interrupted, and keeps its slots until it returns. Any thread may call any method, except that a
 * task must not close its own runner.
 */
public final class TaskRunner implements AutoCloseable {
    /*
     * The scheduler is not thread-safe, so one thread, the owner, makes every call to it and alone touches the fields
     * that change. Other threads post events to the owner. A tick is a millisecond of the monotonic clock.
     */
    private static final System.Logger LOG = System.getLogger(TaskRunner.class.getName());

    private final long origin = System.nanoTime();
    private final ScheduledThreadPoolExecutor owner = new ScheduledThreadPoolExecutor(1);
    private final ExecutorService workers;
    private final Scheduler scheduler;
    private final Map<Long, Task<?>> tasksByJob = new HashMap<>();
    private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
    private @Nullable Future<?> alarm;
    private boolean closing;

    /**
     * Creates an idle runner.
     *
     * @param margin how late this JVM may start a task and notice its end, in all, without breaking a deadline
     */
    public TaskRunner(int slots, Duration margin) {
        scheduler = Scheduler.builder()
                .capacity(slots)
                .policy(Policy.easy())
                .margin(margin.toMillis())
                .listener(new Orders())
                .build();
        workers = Executors.newFixedThreadPool(slots);
        owner.setRemoveOnCancelPolicy(true);
        owner.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /**
     * Queues a task that has no deadline.
     *
     * @throws RejectedExecutionException if it is wider than the runner, or the runner is closed
     */
    public <T> Future<T> submit(int width, Duration limit, Callable<T> work) {
        return submit(new Request().width(width).limit(limit.toMillis()), work);
    }

    /**
     * Books a task that will be done {@code within} this long from now.
     *
     * @throws RejectedExecutionException with the reason, if that cannot be promised
     */
    public <T> Future<T> submit(int width, Duration limit, Duration within, Callable<T> work) {
        Request request = new Request().width(width).limit(limit.toMillis());
        return submit(request.kind(Kind.DEADLINE).deadline(Math.addExact(now(), within.toMillis())), work);
    }

    /**
     * Books all the stages of a pipeline, to be done {@code within} this long from now, or none of them. A stage that fails or is
     * cancelled takes with it those that were to run after it.
     *
     * @return the result of each stage
     * @throws RejectedExecutionException with the reason, if that cannot be promised or the stages form a cycle
     */
    public <T> List<Future<T>> submitPipeline(Duration within, List<Stage<T>> stages) {
        long deadline = Math.addExact(now(), within.toMillis());
        List<Request> requests = new ArrayList<>();
        List<Task<T>> tasks = new ArrayList<>();
        for (Stage<T> stage : stages) {
            Request request =
                    new Request().width(stage.width()).limit(stage.limit().toMillis());
            stage.after().forEach(request::afterMember);
            requests.add(request.kind(Kind.DEADLINE).deadline(deadline));
            tasks.add(new Task<>(stage.work(), request.limit()));
        }
        enter(List.copyOf(tasks), jobs -> scheduler.submitAll(requests, jobs));
        return List.copyOf(tasks);
    }

    /** Refuses new tasks, waits for those that were accepted, and ends the threads. */
    @Override
    public void close() {
        post(() -> closing = true);
        drained.join();
        owner.shutdown();
        workers.shutdown();
    }

    private <T> Future<T> submit(Request request, Callable<T> work) {
        Task<T> task = new Task<>(work, request.limit());
        enter(List.of(task), jobs -> {
            jobs[0] = scheduler.submit(request);
            return jobs[0] != Scheduler.REJECTED;
        });
        return task;
    }

    /** Has the owner make a submission, which fills in a handle for each task or returns false. */
    private void enter(List<Task<?>> tasks, Predicate<long[]> submission) {
        String refusal = CompletableFuture.supplyAsync(() -> admit(tasks, submission), owner)
                .join();
        if (refusal != null) {
            throw new RejectedExecutionException(refusal);
        }
    }

    /** Returns why the tasks are refused, or null if they are accepted. */
    private @Nullable String admit(List<Task<?>> tasks, Predicate<long[]> submission) {
        if (closing) {
            return "the runner is closed";
        }
        scheduler.advanceTo(now());
        long[] jobs = new long[tasks.size()];
        try {
            if (!submission.test(jobs)) {
                return scheduler.refusal().toString();
            }
        } catch (IllegalArgumentException misuse) {
            return misuse.toString();
        }
        for (int i = 0; i < jobs.length; i++) {
            tasks.get(i).job = jobs[i];
            tasksByJob.put(jobs[i], tasks.get(i));
        }
        dispatch();
        return null;
    }

    /** Has the owner apply an event at the current time, and then start what can start. */
    private void post(Runnable event) {
        try {
            owner.execute(() -> handle(event));
        } catch (RejectedExecutionException closed) {
            // Every task has ended, so the event concerns nothing.
        }
    }

    private void handle(Runnable event) {
        scheduler.advanceTo(now());
        event.run();
        dispatch();
    }

    private void dispatch() {
        scheduler.dispatch();
        if (alarm != null) {
            alarm.cancel(false);
        }
        long next = scheduler.nextEvent();
        alarm = next == Scheduler.NEVER ? null : owner.schedule(() -> handle(() -> {}), next - now(), MILLISECONDS);
        if (closing && tasksByJob.isEmpty()) {
            drained.complete(true);
        }
    }

    private long now() {
        return NANOSECONDS.toMillis(System.nanoTime() - origin);
    }

    private final class Orders implements Listener {
        @Override
        public void onStart(long job, long tag) {
            Task<?> task = Objects.requireNonNull(tasksByJob.get(job));
            workers.execute(() -> {
                Future<?> timeout = owner.schedule(() -> task.cancel(true), task.limit, MILLISECONDS);
                task.run();
                timeout.cancel(false);
                post(() -> {
                    if (task.failed || task.isCancelled()) {
                        scheduler.cancel(job);
                    } else {
                        scheduler.finish(job);
                    }
                    tasksByJob.remove(job);
                });
            });
        }

        @Override
        public void onPrerequisiteCancelled(long job, long tag) {
            Objects.requireNonNull(tasksByJob.remove(job)).cancel(false);
        }

        @Override
        public void onBroken(long job, long tag, Guarantee guarantee, long expected) {
            LOG.log(System.Logger.Level.WARNING, "a task will miss its deadline, because others ran late");
        }
    }

    private final class Task<T> extends FutureTask<T> {
        private final long limit;
        private long job;
        private volatile boolean failed;

        Task(Callable<T> work, long limit) {
            super(work);
            this.limit = limit;
        }

        @Override
        protected void setException(Throwable cause) {
            failed = true;
            super.setException(cause);
        }

        @Override
        protected void done() {
            if (isCancelled()) {
                post(this::withdraw);
            }
        }

        /** A task that has started is left to its worker, which reports when it is really off its slots. */
        private void withdraw() {
            if (scheduler.state(job) == JobState.WAITING) {
                scheduler.cancel(job);
                tasksByJob.remove(job);
            }
        }
    }
}
