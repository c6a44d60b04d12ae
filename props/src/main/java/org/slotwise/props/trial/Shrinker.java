package org.slotwise.props.trial;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.slotwise.props.audit.AccountLimit;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.MachineSpec;
import org.slotwise.props.audit.NodeSpec;

/** Makes a failing trial small: fewer jobs first, then a plainer machine, then plainer jobs. */
public final class Shrinker {
    /*
     * Delta debugging over the list of jobs, with steps from the domain between its rounds. A generic shrinker works on
     * one value at a time, and so cannot take hundreds of jobs down to a few, or a job out together with its units.
     * Every step makes something smaller and nothing larger, so the rounds end. The work is bounded in jobs played.
     */
    private static final long MOST_JOBS_PLAYED = 60_000;
    private static final int MOST_JOBS_SHRUNK_SINGLY = 24;

    private static final List<Consumer<Draft>> SIMPLER_TERMS = List.of(
            job -> job.cancelAfter = NEVER,
            job -> job.after.clear(),
            job -> job.afterAny.clear(),
            job -> job.where.clear(),
            job -> job.place.clear(),
            job -> job.demands.clear(),
            job -> job.account = "default",
            job -> job.priority = 0,
            job -> job.preemption = JobSpec.Preemption.NONE,
            Shrinker::dropGuarantee,
            job -> job.runtime = Math.min(job.runtime, job.limit),
            job -> job.limit = Math.min(job.runtime, job.limit));

    private static final List<LongUnaryOperator> SMALLER = List.of(value -> 0, value -> value / 2, value -> value - 1);

    private final Predicate<Trial> fails;
    private Trial best;
    private String bestText;
    private long played;

    private Shrinker(Trial failing, Predicate<Trial> fails) {
        this.fails = fails;
        best = failing;
        bestText = TrialText.of(failing, "");
    }

    /** The smallest trial that was found to fail. It is the last for which {@code fails} was true. */
    public static Trial shrink(Trial failing, Predicate<Trial> fails) {
        Shrinker shrinker = new Shrinker(failing, fails);
        String before;
        do {
            before = shrinker.bestText;
            shrinker.dropJobs();
            shrinker.simplifyMachine();
            shrinker.simplifyJobs();
        } while (!shrinker.bestText.equals(before));
        return shrinker.best;
    }

    private void dropJobs() {
        for (int count = Integer.highestOneBit(best.jobs().size()); count > 0; count /= 2) {
            for (int from = (best.jobs().size() - 1) / count * count; from >= 0; from -= count) {
                attempt(best.without(from, from + count));
            }
        }
        if (best.jobs().size() <= MOST_JOBS_SHRUNK_SINGLY) {
            for (int job = best.jobs().size() - 1; job >= 0; job--) {
                dropWithCompensation(job);
            }
        }
    }

    /** A job may be needed only for the units or the time that it takes up, which something else can do instead. */
    private void dropWithCompensation(int index) {
        Draft dropped = best.jobs().get(index);
        Trial rest = best.without(index, index + 1);
        long width = dropped.units * dropped.chunks;
        boolean done = attempt(resized(rest, best.machine().capacity() - width));
        for (int other = 0; !done && other < rest.jobs().size(); other++) {
            done = attempt(rest.changing(other, job -> job.units += width))
                    || attempt(rest.changing(other, job -> lengthen(job, dropped.runtime)));
        }
    }

    private void simplifyMachine() {
        attempt(best.withOrigin(0));
        MachineSpec machine = best.machine();
        attempt(best.on(new MachineSpec(machine.capacity(), Map.of(), machine.nodes(), machine.limits()))
                .changingAll(
                        job -> job.demands.keySet().removeAll(machine.pools().keySet())));
        for (AccountLimit limit : machine.limits()) {
            attempt(best.on(without(best.machine(), limit)));
        }
        attempt(onTotals(best));
        for (NodeSpec node : best.machine().nodes()) {
            attempt(best.on(without(best.machine(), node)));
        }
        repeat(trial -> resized(
                trial.changingAll(job -> job.units = (job.units + 1) / 2),
                trial.machine().capacity() / 2));
        repeat(trial -> resized(trial, trial.machine().capacity() - 1));
    }

    private void simplifyJobs() {
        List<Consumer<Draft>> steps = new ArrayList<>(SIMPLER_TERMS);
        SMALLER.forEach(smaller -> steps.addAll(lowering(smaller)));
        for (Consumer<Draft> step : steps) {
            repeat(trial -> trial.changingAll(step));
        }
        for (int job = 0; job < best.jobs().size() && best.jobs().size() <= MOST_JOBS_SHRUNK_SINGLY; job++) {
            for (Consumer<Draft> step : steps) {
                attempt(best.changing(job, step));
            }
        }
    }

    private static List<Consumer<Draft>> lowering(LongUnaryOperator smaller) {
        LongUnaryOperator toZero = value -> Math.max(0, smaller.applyAsLong(value));
        LongUnaryOperator toOne = value -> value > Integer.MAX_VALUE ? value : Math.max(1, smaller.applyAsLong(value));
        Consumer<Draft> sooner = job -> job.at = toZero.applyAsLong(job.at);
        Consumer<Draft> lessDelayed = job -> job.delay = toZero.applyAsLong(job.delay);
        Consumer<Draft> tighter = job -> job.slack = toZero.applyAsLong(job.slack);
        Consumer<Draft> cancelledSooner = job -> job.cancelAfter = toOne.applyAsLong(job.cancelAfter);
        Consumer<Draft> shorter = job -> {
            job.limit = toOne.applyAsLong(job.limit);
            job.runtime = toOne.applyAsLong(job.runtime);
        };
        return List.of(
                sooner.andThen(lessDelayed)
                        .andThen(tighter)
                        .andThen(cancelledSooner)
                        .andThen(shorter),
                sooner,
                lessDelayed,
                tighter,
                cancelledSooner,
                shorter,
                job -> job.units = toOne.applyAsLong(job.units),
                job -> job.chunks = (int) toOne.applyAsLong(job.chunks));
    }

    /** Takes a step until it no longer helps, but only so often: a step of 1 must not walk down a huge number. */
    private void repeat(UnaryOperator<Trial> step) {
        int steps = 0;
        while (steps < Long.SIZE && attempt(step.apply(best))) {
            steps++;
        }
    }

    private boolean attempt(Trial candidate) {
        if (played > MOST_JOBS_PLAYED || candidate.jobs().isEmpty() || !candidate.isPlayable()) {
            return false;
        }
        String text = TrialText.of(candidate, "");
        if (text.equals(bestText)) {
            return false;
        }
        played += candidate.jobs().size();
        if (!fails.test(candidate)) {
            return false;
        }
        best = candidate;
        bestText = text;
        return true;
    }

    /** A scheduler that knows reservations need not know earliest times for other jobs. */
    private static void dropGuarantee(Draft job) {
        job.delay = job.kind == JobSpec.Kind.RESERVATION ? 0 : job.delay;
        job.kind = JobSpec.Kind.BEST_EFFORT;
    }

    private static void lengthen(Draft job, long ticks) {
        job.runtime += ticks;
        job.limit = job.limit == NEVER ? NEVER : job.limit + ticks;
    }

    /** On a smaller machine of totals, with the jobs cut to it. A machine of nodes stays as it is. */
    private static Trial resized(Trial trial, long capacity) {
        MachineSpec machine = trial.machine();
        if (capacity < 1 || !machine.nodes().isEmpty()) {
            return trial;
        }
        return trial.on(new MachineSpec(capacity, machine.pools(), List.of(), machine.limits()))
                .changingAll(job -> job.units = Math.min(job.units, capacity));
    }

    private static Trial onTotals(Trial trial) {
        MachineSpec machine = trial.machine();
        return trial.on(new MachineSpec(machine.capacity(), machine.pools(), List.of(), machine.limits()))
                .changingAll(job -> {
                    job.demands.keySet().retainAll(machine.pools().keySet());
                    job.demands.replaceAll((pool, amount) -> amount * job.chunks);
                    job.units *= job.chunks;
                    job.chunks = 1;
                    job.place.clear();
                    job.where.clear();
                });
    }

    private static MachineSpec without(MachineSpec machine, AccountLimit limit) {
        List<AccountLimit> limits = new ArrayList<>(machine.limits());
        limits.remove(limit);
        return new MachineSpec(machine.capacity(), machine.pools(), machine.nodes(), limits);
    }

    private static MachineSpec without(MachineSpec machine, NodeSpec node) {
        List<NodeSpec> nodes = new ArrayList<>(machine.nodes());
        nodes.remove(node);
        return nodes.isEmpty()
                ? machine
                : new MachineSpec(machine.capacity() - node.units(), machine.pools(), nodes, machine.limits());
    }
}
