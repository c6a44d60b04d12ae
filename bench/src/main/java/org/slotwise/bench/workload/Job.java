package org.slotwise.bench.workload;

import java.util.List;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;

/**
 * One job of a workload: what it asks for, and how long it really runs. Times are ticks.
 *
 * @param limit at least 1, or {@link #UNLIMITED}
 * @param runTime from 1 to the limit
 * @param priority smaller is more urgent
 * @param earliest the submission, unless the job names another time
 * @param deadline the latest finish, or {@link #NO_DEADLINE}
 * @param tickets first lottery tickets, at least 1
 * @param budget the most that it may cost, or {@link #NO_BUDGET}
 * @param user empty if unknown
 * @param needs units of each of {@link Workload#pools()}; see {@link #need}
 * @param recordedWait how long it waited at its own site, or {@link #NOT_RECORDED}
 */
public record Job(
        String id,
        long submit,
        long width,
        long limit,
        long runTime,
        int priority,
        Kind kind,
        long earliest,
        long deadline,
        Preemption preemption,
        int tickets,
        double budget,
        String user,
        List<Long> needs,
        long recordedWait) {
    public static final long UNLIMITED = Long.MAX_VALUE;
    public static final long NO_DEADLINE = Long.MAX_VALUE;
    public static final double NO_BUDGET = Double.POSITIVE_INFINITY;
    public static final long NOT_RECORDED = -1;

    /** Starts a best-effort job that runs for its limit. */
    public static Builder builder(String id, long submit, long width, long limit) {
        return new Builder(id, submit, width, limit);
    }

    public Builder toBuilder() {
        return builder(id, submit, width, limit)
                .runTime(runTime)
                .priority(priority)
                .kind(kind)
                .earliest(earliest)
                .deadline(deadline)
                .preemption(preemption)
                .tickets(tickets)
                .budget(budget)
                .user(user)
                .needs(needs)
                .recordedWait(recordedWait);
    }

    /** The units that it needs of the further pool at that place in {@link Workload#pools()}. */
    public long need(int pool) {
        return pool < needs.size() ? needs.get(pool) : 0;
    }

    public boolean hasDeadline() {
        return deadline != NO_DEADLINE;
    }

    /** The time from which its wait counts. */
    public long ready() {
        return Math.max(submit, earliest);
    }

    /** The optional parts of a job, each at its default until it is set. */
    public static final class Builder {
        private final String id;
        private long submit;
        private final long width;
        private final long limit;
        private long runTime;
        private int priority;
        private Kind kind = Kind.BEST_EFFORT;
        private long earliest;
        private long deadline = NO_DEADLINE;
        private Preemption preemption = Preemption.NONE;
        private int tickets = 1;
        private double budget = NO_BUDGET;
        private String user = "";
        private List<Long> needs = List.of();
        private long recordedWait = NOT_RECORDED;

        private Builder(String id, long submit, long width, long limit) {
            this.id = id;
            this.submit = submit;
            this.width = width;
            this.limit = limit;
            this.runTime = limit;
            this.earliest = submit;
        }

        public Builder submit(long submit) {
            this.submit = submit;
            return this;
        }

        public Builder runTime(long runTime) {
            this.runTime = runTime;
            return this;
        }

        public Builder priority(int priority) {
            this.priority = priority;
            return this;
        }

        public Builder kind(Kind kind) {
            this.kind = kind;
            return this;
        }

        public Builder earliest(long earliest) {
            this.earliest = earliest;
            return this;
        }

        public Builder deadline(long deadline) {
            this.deadline = deadline;
            return this;
        }

        public Builder preemption(Preemption preemption) {
            this.preemption = preemption;
            return this;
        }

        public Builder tickets(int tickets) {
            this.tickets = tickets;
            return this;
        }

        public Builder budget(double budget) {
            this.budget = budget;
            return this;
        }

        public Builder user(String user) {
            this.user = user;
            return this;
        }

        public Builder needs(List<Long> needs) {
            this.needs = List.copyOf(needs);
            return this;
        }

        public Builder recordedWait(long recordedWait) {
            this.recordedWait = recordedWait;
            return this;
        }

        public Job build() {
            return new Job(
                    id,
                    submit,
                    width,
                    limit,
                    runTime,
                    priority,
                    kind,
                    earliest,
                    deadline,
                    preemption,
                    tickets,
                    budget,
                    user,
                    needs,
                    recordedWait);
        }
    }
}
