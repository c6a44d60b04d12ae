package org.slotwise.bench.loads;

import static org.slotwise.Policy.conservative;
import static org.slotwise.Policy.easy;
import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.bench.loads.BusyHost.lasting;
import static org.slotwise.bench.loads.JobStream.CAPACITY;

import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.job.Admission;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;
import org.slotwise.job.Urgency;

/** Things that hosts do, each to N jobs, whose cost could grow much faster than N. */
@SuppressWarnings("ImmutableEnumChecker") // The lambdas capture nothing.
public enum Cliff {
    PLAN(
            5000,
            "`conservative`: submit N jobs and run them to their limits",
            n -> host(conservative()).submits(n, BusyHost::job).drains(0)),
    PLAN_EARLY(
            500,
            "`conservative`: submit and run N jobs that end early",
            n -> host(conservative()).submits(n, BusyHost::earlyJob).drains(0)),
    PLAN_EARLY_BOUNDED(
            2000,
            "The same with `compress-first` 100",
            n -> host(bounded()).submits(n, BusyHost::earlyJob).drains(0)),
    FINISH(
            2000,
            "`conservative`: 100 early finishes among N planned jobs",
            n -> host(conservative()).holding(n, BusyHost::earlyJob).finishes(100)),
    FINISH_PREREQUISITE(
            2000,
            "The same when one more job is to run after another",
            n -> host(conservative())
                    .holding(n, BusyHost::earlyJob)
                    .holding(1, host -> host.earlyJob().after(host.jobs.getLong(n - 1)))
                    .finishes(100)),
    FINISH_LIMIT(
            2000,
            "The same under a limit over all jobs that never binds",
            n -> underLooseLimit().holding(n, BusyHost::earlyJob).finishes(100)),
    CANCEL(
            5000,
            "`conservative`: cancel N of 2N jobs, then dispatch",
            n -> full(conservative(), 2 * n).repeats(n, BusyHost::cancel).then(Scheduler::dispatch)),
    CANCEL_EACH(
            200,
            "`conservative`: dispatch after each of N cancellations",
            n -> full(conservative(), 2 * n).repeats(n, Cliff::cancelAndDispatch)),
    CANCEL_EACH_BOUNDED(
            2000,
            "Those cancellations with `compress-first` 100",
            n -> full(bounded(), 2 * n).repeats(n, Cliff::cancelAndDispatch)),
    LATE(
            200,
            "`conservative`: run N jobs, always a tick late",
            n -> full(conservative(), n).drains(1)),
    LATE_IN_MARGIN(
            1000,
            "As late, within a margin",
            n -> new BusyHost(machine(conservative()).margin(2))
                    .holding(n, BusyHost::job)
                    .drains(1)),
    LATE_IN_MARGIN_BOUNDED(
            2000,
            "As late, with a margin and `compress-first` 100",
            n -> new BusyHost(machine(bounded()).margin(2))
                    .holding(n, BusyHost::job)
                    .drains(1)),
    LATE_ONCE(
            10_000,
            "`conservative`: one late dispatch shifts N jobs",
            n -> host(conservative())
                    .holding(n, host -> lasting(600).width(CAPACITY / 4))
                    .wakesAt(601)),
    OVERRUN(
            10_000,
            "`conservative`: one overrun shifts N jobs",
            n -> host(conservative())
                    .holding(1, host -> lasting(100).width(CAPACITY).tag(200))
                    .holding(n, BusyHost::job)
                    .wakesAt(100)),
    OUTAGE(
            5000,
            "`conservative`: 64 units go down under N jobs",
            n -> full(conservative(), n)
                    .then(kernel -> kernel.takeDown(0, 64, 0, NEVER))
                    .then(Scheduler::dispatch)),
    MAINTENANCE(
            5000,
            "`conservative`: all units go down for eight hours",
            n -> full(conservative(), n)
                    .then(kernel -> kernel.takeDown(0, CAPACITY, 24 * Times.HOUR, 32 * Times.HOUR))
                    .then(Scheduler::dispatch)),
    UNITS_UNDER_PLAN(
            1000,
            "`conservative`: 64 units go down one by one",
            n -> new BusyHost(machine(conservative()).unitIds(true))
                    .holding(n, BusyHost::job)
                    .repeats(64, Cliff::loseUnit)
                    .then(Scheduler::dispatch)),
    LONGER_LIMITS(
            500,
            "`conservative`: ask for a longer limit for each of N jobs",
            n -> full(conservative(), n)
                    .repeats(n, (host, i) -> host.scheduler.changeLimit(host.jobs.getLong(i), 12 * Times.HOUR, false))),
    QUOTE_PLAN(
            5000,
            "`conservative`: N quotes behind N jobs",
            n -> full(conservative(), n).repeats(n, Cliff::quote)),
    EXPLAIN_PLAN(
            500, "`conservative`: explain N jobs", n -> full(conservative(), n).repeats(n, Cliff::explain)),
    PLANNED_STARTS(
            10_000,
            "`conservative`: read N planned starts",
            n -> full(conservative(), n).repeats(n, (host, i) -> host.scheduler.plannedStart(host.jobs.getLong(i)))),
    SUBMIT_AT_LIMITS(
            300,
            "`conservative`: N submissions while N runs stand at their limits",
            n -> new BusyHost(machine(conservative()).capacity(n))
                    .holding(n, host -> lasting(100))
                    .at(100)
                    .submits(n, BusyHost::serialJob)),
    EIGHT_POOLS(
            1000,
            "`conservative`: plan N jobs in eight pools",
            n -> new BusyHost(machine(conservative())
                            .pools(LongStream.generate(() -> CAPACITY).limit(7).toArray()))
                    .submits(n, Cliff::jobInEightPools)),
    ADOPT(
            2000,
            "`conservative`: adopt N running or booked jobs",
            n -> new BusyHost(machine(conservative()).capacity(n / 2))
                    .repeats(n, Cliff::adopt)
                    .then(Scheduler::dispatch)),
    RESTORE(
            20_000,
            "`conservative`: save and restore N jobs",
            n -> full(conservative(), n)
                    .then(kernel -> Scheduler.restore(kernel.snapshot(), (job, tag) -> {})
                            .dispatch())),
    SLACK(
            2000,
            "`slack`: submit and run N jobs",
            n -> host(Policy.slack()).submits(n, BusyHost::job).drains(0)),
    QUEUE(
            5000,
            "`easy`: submit and run N jobs that end early",
            n -> host(easy()).submits(n, BusyHost::earlyJob).drains(0)),
    DEPTH_ALL(
            100,
            "The same at depth `all`",
            n -> host(easy().withDepth(Integer.MAX_VALUE))
                    .submits(n, BusyHost::earlyJob)
                    .drains(0)),
    SPIRAL(
            1000,
            "The same under `iba`",
            n -> host(Policy.iba()).submits(n, BusyHost::earlyJob).drains(0)),
    GPUS_SHORT(
            1000,
            "The same when GPUs are short and units are not",
            n -> new BusyHost(machine(easy()).pools(16))
                    .submits(n, host -> host.earlyJob().width(4).need(1, 1L + host.draw(4)))
                    .drains(0)),
    SCATTERED_IDS(
            2000,
            "The same on N unit ids that serial jobs leave at random",
            n -> serialRuns(n, n)
                    .submits(n, host -> host.earlyJob().width(1L << host.draw(7)))
                    .drains(0)),
    UNITS_UNDER_RUNS(
            2000,
            "`easy`: a quarter of N busy units go down one by one",
            n -> serialRuns(n, 2 * n).repeats(n / 4, Cliff::loseUnit)),
    QUOTE_QUEUE(100, "`easy`: N quotes behind N jobs", n -> full(easy(), n).repeats(n, Cliff::quote)),
    EXPLAIN_QUEUE(
            300,
            "`easy`: explain N jobs behind N runs",
            n -> serialRuns(n, 2 * n).repeats(n, (host, i) -> explain(host, n + i))),
    NEW_PRIORITIES(
            10_000,
            "`multi-queue`: change N priorities",
            n -> full(Policy.multiQueue(), n)
                    .repeats(n, (host, i) -> host.scheduler.changePriority(host.jobs.getLong(i), host.draw(1000)))
                    .then(Scheduler::dispatch)),
    PREEMPT(
            500,
            "Urgent jobs evict half of N runs",
            n -> victims(easy().withPreemption(Urgency.PRIORITY), n)
                    .submits(n / 2, BusyHost::serialJob)
                    .then(Scheduler::dispatch)),
    DISPLACE(
            2000,
            "One immediate job displaces half of N runs",
            n -> victims(easy(), n)
                    .submits(1, host -> lasting(Times.HOUR).width(n / 2).kind(Kind.IMMEDIATE))
                    .then(Scheduler::dispatch)),
    DISPLACE_BY_LEASE(
            500,
            "One lease does",
            n -> victims(easy(), n)
                    .submits(1, host -> lease(lasting(Times.HOUR).width(n / 2), 0, 3 * Times.HOUR))
                    .then(Scheduler::dispatch)),
    RESERVATIONS(
            2000,
            "Submit and run N reservations and N jobs",
            n -> host(easy().withAdmission(Admission.BACKFILL))
                    .submits(n, host -> host.job().kind(Kind.RESERVATION).earliest(2000L * host.draw(n)))
                    .submits(n, BusyHost::earlyJob)
                    .drains(0)),
    LEASES(
            2000,
            "`replan`: submit and run N leases at half load",
            n -> host(easy())
                    .submits(n, host -> withSlack(host.job(), 2000L * host.draw(n), 4))
                    .drains(0)),
    LEASES_LATE(
            200,
            "`replan`: run N loose leases, always a tick late",
            n -> host(easy())
                    .holding(n, host -> host.job().kind(Kind.DEADLINE).deadline(Times.FAR_OFF))
                    .drains(1)),
    LEASE_ARRAY(
            100,
            "`ahp` admission: N leases of one width and window",
            n -> host(easy().withAdmission(Admission.AHP))
                    .submits(n, host -> lease(host.job().width(16), 0, Times.FAR_OFF))
                    .then(Scheduler::dispatch)),
    OUTAGE_OF_ONE_WINDOW(
            100,
            "`replan`: a quarter goes down under N leases of one window",
            n -> losingAQuarter(n, host -> lease(smallJob(host), 0, 62L * n + Times.HOUR))),
    OUTAGE_OF_MANY_WINDOWS(
            100,
            "`replan`: the same under N leases that follow each other",
            n -> losingAQuarter(n, host -> withSlack(smallJob(host), 70L * host.jobs.size(), 3)));

    private static final class Times {
        static final long HOUR = 3600;
        static final long FAR_OFF = 1_000_000_000;
    }

    public final HostScript script;

    Cliff(int size, String description, IntFunction<BusyHost> steps) {
        script = new HostScript(size, description, steps);
    }

    private static Policy bounded() {
        return conservative().withCompressFirst(100);
    }

    private static Scheduler.Builder machine(Policy policy) {
        return Scheduler.builder().capacity(CAPACITY).policy(policy);
    }

    private static BusyHost host(Policy policy) {
        return new BusyHost(machine(policy));
    }

    private static BusyHost underLooseLimit() {
        BusyHost busy = host(conservative());
        busy.scheduler.accounts().limit(0, 0, JobStream.CAPACITY);
        return busy;
    }

    private static BusyHost full(Policy policy, int jobs) {
        return host(policy).holding(jobs, BusyHost::job);
    }

    private static BusyHost serialRuns(int units, int jobs) {
        return new BusyHost(machine(easy()).capacity(units).unitIds(true)).holding(jobs, BusyHost::serialJob);
    }

    private static BusyHost victims(Policy policy, int units) {
        return new BusyHost(machine(policy).capacity(units))
                .holding(units, host -> host.serialJob().priority(1).preemption(Preemption.SUSPENDABLE))
                .at(10);
    }

    private static BusyHost losingAQuarter(int leases, Function<BusyHost, Request> kind) {
        return new BusyHost(machine(easy()).capacity(256))
                .holding(leases, kind)
                .then(kernel -> kernel.takeDown(0, 64, 0, NEVER));
    }

    private static Request smallJob(BusyHost host) {
        return lasting(600L + host.draw(2400)).width(1L + host.draw(15));
    }

    private static Request jobInEightPools(BusyHost host) {
        Request job = host.job();
        for (int pool = 1; pool < 8; pool++) {
            job.need(pool, host.job().width());
        }
        return job;
    }

    private static Request lease(Request job, long from, long deadline) {
        return job.kind(Kind.DEADLINE)
                .preemption(Preemption.SUSPENDABLE)
                .earliest(from)
                .deadline(deadline);
    }

    private static Request withSlack(Request job, long from, int slack) {
        return lease(job, from, from + slack * job.limit());
    }

    private static void cancelAndDispatch(BusyHost host, int index) {
        host.cancel(index);
        host.scheduler.dispatch();
    }

    private static void loseUnit(BusyHost host, int id) {
        host.scheduler.takeDownUnit(id);
    }

    private static void quote(BusyHost host, int index) {
        Checks.that(host.scheduler.quote(host.job()).accepted(), "quote " + index + " was refused");
    }

    private static void explain(BusyHost host, int index) {
        host.scheduler.explain(host.jobs.getLong(index));
    }

    private static void adopt(BusyHost host, int index) {
        Request job = host.serialJob();
        if (index % 2 == 0) {
            host.jobs.add(host.scheduler.adoptRunning(job, 0));
            host.onStart(host.jobs.topLong(), job.tag());
        } else {
            host.jobs.add(host.scheduler.adoptPlanned(job.limit(100), 12 * Times.HOUR + index));
        }
    }
}
