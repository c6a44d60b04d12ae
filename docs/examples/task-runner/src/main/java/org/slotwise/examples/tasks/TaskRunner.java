package org.slotwise.examples.tasks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.HashMap;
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
        String refusal =
                CompletableFuture.supplyAsync(() -> admit(request, task), owner).join();
        if (refusal != null) {
            throw new RejectedExecutionException(refusal);
        }
        return task;
    }

    /** Returns why the task is refused, or null if it is accepted. */
    private @Nullable String admit(Request request, Task<?> task) {
        if (closing) {
            return "the runner is closed";
        }
        scheduler.advanceTo(now());
        task.job = scheduler.submit(request);
        if (task.job == Scheduler.REJECTED) {
            return scheduler.refusal().toString();
        }
        tasksByJob.put(task.job, task);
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
                    scheduler.finish(job);
                    tasksByJob.remove(job);
                });
            });
        }

        @Override
        public void onBroken(long job, long tag, Guarantee guarantee, long expected) {
            LOG.log(System.Logger.Level.WARNING, "a task will miss its deadline, because others ran late");
        }
    }

    private final class Task<T> extends FutureTask<T> {
        private final long limit;
        private long job;

        Task(Callable<T> work, long limit) {
            super(work);
            this.limit = limit;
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
