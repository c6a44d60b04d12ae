package org.slotwise.props.kit;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slotwise.props.audit.JobSpec;

/** Somebody else's scheduler, unlike both kernel and model: a job owns a set of ticks. It can carry one fault. */
final class PlainScheduler implements SchedulerAdapter {
    enum Style {
        FCFS,
        EASY,
        CONSERVATIVE
    }

    enum Fault {
        NONE,
        OVERBOOKS_BY_ONE_UNIT,
        IGNORES_LAST_TICK_OF_FIT,
        SHARES_A_UNIT_ID,
        STARTS_A_JOB_TWICE,
        WANTS_A_SPARE_UNIT,
        PASSES_A_BLOCKED_JOB,
        BACKFILL_DELAYS_HEAD,
        RESERVES_FOR_TWO_HEADS,
        NEVER_COMPRESSES,
        REBUILDS_PLAN_IN_RANK_ORDER,
        ALLOWS_ONE_TICK_PAST_DEADLINE,
        LOSES_WORK_ON_RESUME,
        SUSPENDS_ANY_LEASE,
        IGNORES_EARLIEST_TIME,
        PROMISES_NOTHING,
        REJECTS_EVERY_LEASE
    }

    private final long capacity;
    private final Style style;
    private final Fault fault;
    private final Map<String, JobSpec> jobs = new LinkedHashMap<>();
    private final Map<String, BitSet> slots = new HashMap<>();
    private final Map<String, Long> promises = new HashMap<>();
    private final Map<String, BitSet> running = new HashMap<>();
    private boolean freed;

    PlainScheduler(long capacity, Style style, Fault fault) {
        this.capacity = capacity;
        this.style = style;
        this.fault = fault;
    }

    @Override
    public boolean submit(long now, JobSpec job) {
        compress(now);
        if (job.kind() == JobSpec.Kind.DEADLINE) {
            return admit(now, job);
        }
        jobs.put(job.id(), job);
        if (style == Style.CONSERVATIVE) {
            promises.put(job.id(), book(job, now));
        }
        return true;
    }

    @Override
    public void finish(long now, String id) {
        freed |= slots.remove(id).length() > now;
        jobs.remove(id);
        running.remove(id);
    }

    @Override
    public void dispatch(long now, Orders orders) {
        compress(now);
        if (style != Style.CONSERVATIVE) {
            walkQueue(now);
        }
        for (String id : List.copyOf(running.keySet())) {
            if (!slots.get(id).get((int) now)) {
                running.remove(id);
                orders.suspend(id);
            }
        }
        for (JobSpec job : jobs.values()) {
            boolean startsAgain = fault == Fault.STARTS_A_JOB_TWICE && running.size() > 2;
            if (slots.getOrDefault(job.id(), new BitSet()).get((int) now)
                    && (startsAgain || !running.containsKey(job.id()))) {
                orders.start(job.id(), takeUnits(job));
            }
        }
    }

    @Override
    public long promisedStart(String id) {
        return fault == Fault.PROMISES_NOTHING ? NEVER : promises.getOrDefault(id, NEVER);
    }

    private boolean admit(long now, JobSpec job) {
        boolean inPieces = job.preemption() == JobSpec.Preemption.SUSPENDABLE || fault == Fault.SUSPENDS_ANY_LEASE;
        long from = fault == Fault.IGNORES_EARLIEST_TIME ? now : job.earliest();
        BitSet slot = inPieces ? freeTicks(job, from) : wholeSlot(job, from);
        long due = job.deadline() + (fault == Fault.ALLOWS_ONE_TICK_PAST_DEADLINE ? 1 : 0);
        if (slot.length() > due || fault == Fault.REJECTS_EVERY_LEASE) {
            return false;
        }
        if (fault == Fault.LOSES_WORK_ON_RESUME && slot.nextClearBit(slot.nextSetBit(0)) < slot.length()) {
            slot.clear(slot.length() - 1);
        }
        jobs.put(job.id(), job);
        slots.put(job.id(), slot);
        return true;
    }

    private void walkQueue(long now) {
        List<JobSpec> heads = new ArrayList<>();
        for (JobSpec job : waiting()) {
            long start = book(job, now);
            if (start == now) {
                continue;
            }
            if (style == Style.EASY && heads.size() < (fault == Fault.RESERVES_FOR_TWO_HEADS ? 2 : 1)) {
                heads.add(job);
                promises.put(job.id(), start);
                slots.get(job.id()).set((int) start, fault != Fault.BACKFILL_DELAYS_HEAD);
                continue;
            }
            slots.remove(job.id());
            if (style == Style.FCFS && fault != Fault.PASSES_A_BLOCKED_JOB) {
                break;
            }
        }
        heads.forEach(head -> slots.remove(head.id()));
    }

    private void compress(long now) {
        if (freed && style == Style.CONSERVATIVE && fault != Fault.NEVER_COMPRESSES) {
            List<JobSpec> waiting = new ArrayList<>(waiting());
            if (fault == Fault.REBUILDS_PLAN_IN_RANK_ORDER) {
                waiting.forEach(job -> slots.remove(job.id()));
            } else {
                waiting.sort(Comparator.comparingInt(job -> slots.get(job.id()).nextSetBit(0)));
            }
            waiting.forEach(job -> book(job, now));
        }
        freed = false;
    }

    private List<JobSpec> waiting() {
        return jobs.values().stream()
                .filter(job -> job.kind() == JobSpec.Kind.BEST_EFFORT && !running.containsKey(job.id()))
                .toList();
    }

    private long book(JobSpec job, long now) {
        slots.remove(job.id());
        BitSet slot = wholeSlot(job, Math.max(now, job.earliest()));
        slots.put(job.id(), slot);
        return slot.nextSetBit(0);
    }

    private BitSet wholeSlot(JobSpec job, long from) {
        long checked = fault == Fault.IGNORES_LAST_TICK_OF_FIT ? Math.max(1, job.limit() - 1) : job.limit();
        int start = (int) from;
        for (int tick = start; tick < start + checked; tick++) {
            start = hasRoom(job, tick) ? start : tick + 1;
        }
        BitSet slot = new BitSet();
        slot.set(start, start + (int) job.limit());
        return slot;
    }

    private BitSet freeTicks(JobSpec job, long from) {
        BitSet slot = new BitSet();
        for (int tick = (int) from; slot.cardinality() < job.limit(); tick++) {
            slot.set(tick, hasRoom(job, tick));
        }
        return slot;
    }

    private boolean hasRoom(JobSpec job, int tick) {
        long used = 0;
        for (Map.Entry<String, BitSet> slot : slots.entrySet()) {
            used += slot.getValue().get(tick) ? jobs.get(slot.getKey()).width() : 0;
        }
        int error = fault == Fault.OVERBOOKS_BY_ONE_UNIT ? 1 : fault == Fault.WANTS_A_SPARE_UNIT ? -1 : 0;
        return used == 0 || used + job.width() <= capacity + error;
    }

    private int[] takeUnits(JobSpec job) {
        BitSet taken = new BitSet();
        running.values().forEach(taken::or);
        BitSet units = new BitSet();
        int unit = taken.nextClearBit(0);
        while (units.cardinality() < job.width()) {
            units.set(unit);
            unit = fault == Fault.SHARES_A_UNIT_ID ? unit + 1 : taken.nextClearBit(unit + 1);
        }
        running.put(job.id(), units);
        return units.stream().flatMap(id -> IntStream.of(id, id)).toArray();
    }
}
