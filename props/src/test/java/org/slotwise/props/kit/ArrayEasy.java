package org.slotwise.props.kit;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.slotwise.props.audit.JobSpec;

/** EASY as a resource manager might have it, on an array and a list of holds. It can carry one fault. */
final class ArrayEasy implements SchedulerAdapter {
    enum Fault {
        NONE,
        QUEUE_LOSES_A_JOB_WHEN_IT_GROWS,
        MARKS_JOBS_IN_ONE_LONG,
        END_TIME_IN_AN_INT,
        CANCELLATION_REORDERS_QUEUE,
        OVERRUN_COUNTS_AS_ENDED,
        HEAD_HOLDS_NO_MEMORY,
        RESERVATION_BOOKED_FROM_SECOND_TICK,
        BACKFILL_MAY_END_A_TICK_LATE,
        SPARE_UNITS_GIVEN_TWICE,
        HEAD_WAITS_FOR_ALL_RUNNING_JOBS,
        SKIPS_THE_JOB_AFTER_A_START,
        NO_PASS_AFTER_AN_EARLY_END,
        HEAD_PLANNED_INTO_AN_OVERRUN,
        UNLIMITED_END_OVERFLOWS,
        LOOKS_AT_200_JOBS,
        DROPS_ENDS_PAST_32_IN_A_TICK,
        FREE_UNITS_IN_A_BYTE,
        EQUAL_PRIORITIES_LAST_FIRST,
        SLEEPS_THROUGH_A_RESERVATION,
        HANGS_ON_A_FULL_MACHINE
    }

    private record Hold(JobSpec job, long from, long until, long memory) {}

    private final long units;
    private final long memory;
    private final int depth;
    private final Fault fault;
    private final List<Hold> running = new ArrayList<>();
    private final List<Hold> reserved = new ArrayList<>();
    private final List<Hold> heads = new ArrayList<>();
    private final List<Hold> backfilled = new ArrayList<>();
    private JobSpec[] queue = new JobSpec[32];
    private int length;
    private int endsInTick;
    private boolean passIsDue;

    /** Depth 0 is first fit. */
    ArrayEasy(long units, long memory, int depth, Fault fault) {
        this.units = fault == Fault.FREE_UNITS_IN_A_BYTE && units > 127 ? 127 : units;
        this.memory = memory;
        this.depth = depth;
        this.fault = fault;
    }

    @Override
    public boolean submit(long now, JobSpec job) {
        passIsDue = true;
        if (job.kind() == JobSpec.Kind.RESERVATION) {
            long from = job.earliest() + (fault == Fault.RESERVATION_BOOKED_FROM_SECOND_TICK ? 1 : 0);
            return fits(now, job, job.earliest())
                    && reserved.add(new Hold(job, from, endOf(job, job.earliest()), memoryOf(job)));
        }
        if (length == queue.length) {
            length -= fault == Fault.QUEUE_LOSES_A_JOB_WHEN_IT_GROWS ? 1 : 0;
            queue = Arrays.copyOf(queue, 2 * queue.length);
        }
        int place = length++;
        int tie = fault == Fault.EQUAL_PRIORITIES_LAST_FIRST && job.priority() != 0 ? 1 : 0;
        for (; place > 0 && queue[place - 1].priority() + tie > job.priority(); place--) {
            queue[place] = queue[place - 1];
        }
        queue[place] = job;
        return true;
    }

    @Override
    public void finish(long now, String id) {
        if (++endsInTick > 32 && fault == Fault.DROPS_ENDS_PAST_32_IN_A_TICK) {
            return;
        }
        passIsDue |= running.stream().anyMatch(hold -> hold.job.id().equals(id) && hold.until <= now);
        running.removeIf(hold -> hold.job.id().equals(id));
    }

    @Override
    public void cancelledByHost(long now, String id) {
        passIsDue = true;
        running.removeIf(hold -> hold.job.id().equals(id));
        reserved.removeIf(hold -> hold.job.id().equals(id));
        for (int i = 0; i < length; i++) {
            if (queue[i].id().equals(id) && fault == Fault.CANCELLATION_REORDERS_QUEUE) {
                queue[i] = queue[--length];
            } else if (queue[i].id().equals(id)) {
                System.arraycopy(queue, i + 1, queue, i, --length - i);
            }
        }
    }

    @Override
    public void dispatch(long now, Orders orders) {
        for (Hold hold : List.copyOf(reserved)) {
            if (hold.job.earliest() <= now) {
                reserved.remove(hold);
                running.add(hold);
                orders.start(hold.job.id());
            }
        }
        if (passIsDue || fault != Fault.NO_PASS_AFTER_AN_EARLY_END) {
            pass(now, orders);
        }
        passIsDue = false;
        endsInTick = 0;
        while (fault == Fault.HANGS_ON_A_FULL_MACHINE && heads.size() == 1 && running.size() == 3) {
            if (Thread.interrupted()) {
                return;
            }
        }
        heads.clear();
        backfilled.clear();
    }

    @Override
    public long nextDispatch(long now) {
        return fault == Fault.SLEEPS_THROUGH_A_RESERVATION
                ? NEVER
                : reserved.stream().mapToLong(hold -> hold.job.earliest()).min().orElse(NEVER);
    }

    private void pass(long now, Orders orders) {
        boolean[] started = new boolean[length];
        for (int i = 0; i < Math.min(length, fault == Fault.LOOKS_AT_200_JOBS ? 200 : length); i++) {
            if (fits(now, queue[i], now)) {
                start(now, queue[i], orders);
                started[fault == Fault.MARKS_JOBS_IN_ONE_LONG ? i % Long.SIZE : i] = true;
                i += fault == Fault.SKIPS_THE_JOB_AFTER_A_START ? 1 : 0;
            } else if (heads.size() < depth) {
                reserveForHead(now, queue[i]);
            }
        }
        int kept = 0;
        for (int i = 0; i < length; i++) {
            queue[kept] = queue[i];
            kept += started[i] ? 0 : 1;
        }
        length = kept;
    }

    private void start(long now, JobSpec job, Orders orders) {
        Hold hold = new Hold(job, now, endOf(job, now), memoryOf(job));
        running.add(hold);
        if (!heads.isEmpty() && fault == Fault.SPARE_UNITS_GIVEN_TWICE) {
            backfilled.add(hold);
        }
        orders.start(job.id());
    }

    private void reserveForHead(long now, JobSpec head) {
        long after = fault == Fault.HEAD_WAITS_FOR_ALL_RUNNING_JOBS
                ? running.stream().mapToLong(Hold::until).max().orElse(now)
                : now;
        long start = holds(now).stream()
                .mapToLong(Hold::until)
                .sorted()
                .filter(end -> end >= after && end != NEVER && fits(now, head, end))
                .findFirst()
                .orElse(NEVER);
        long from = start;
        if (fault == Fault.BACKFILL_MAY_END_A_TICK_LATE && start != NEVER) {
            from++;
        } else if (fault == Fault.HEAD_PLANNED_INTO_AN_OVERRUN && start == now + 1) {
            from -= running.stream().anyMatch(hold -> hold.until <= now) ? 1 : 0;
        }
        heads.add(new Hold(head, from, endOf(head, start), fault == Fault.HEAD_HOLDS_NO_MEMORY ? 0 : memoryOf(head)));
    }

    private boolean fits(long now, JobSpec job, long start) {
        List<Hold> holds = holds(now);
        LongStream laterStarts = holds.stream().mapToLong(Hold::from).filter(from -> from > start);
        return hasRoom(job, holds, start, start)
                && laterStarts.allMatch(tick -> tick >= endOf(job, start) || hasRoom(job, holds, start, tick));
    }

    private boolean hasRoom(JobSpec job, List<Hold> holds, long start, long tick) {
        long unitsLeft = units - job.width();
        long memoryLeft = memory - memoryOf(job);
        for (Hold hold : holds) {
            if (hold.from <= tick && tick < hold.until && (tick == start || !backfilled.contains(hold))) {
                unitsLeft -= hold.job.width();
                memoryLeft -= hold.memory;
            }
        }
        return unitsLeft >= 0 && memoryLeft >= 0;
    }

    /** A job that is past its limit is planned to end in the next tick. */
    private List<Hold> holds(long now) {
        List<Hold> holds = new ArrayList<>(reserved);
        holds.addAll(heads);
        for (Hold hold : running) {
            boolean extend = hold.until <= now && fault != Fault.OVERRUN_COUNTS_AS_ENDED;
            holds.add(extend ? new Hold(hold.job, hold.from, now + 1, hold.memory) : hold);
        }
        return holds;
    }

    private long endOf(JobSpec job, long start) {
        if (start > NEVER - job.limit() && (fault != Fault.UNLIMITED_END_OVERFLOWS || start == NEVER)) {
            return NEVER;
        }
        return fault == Fault.END_TIME_IN_AN_INT ? (int) (start + job.limit()) : start + job.limit();
    }

    private static long memoryOf(JobSpec job) {
        return job.demands().getOrDefault("mem", 0L);
    }
}
