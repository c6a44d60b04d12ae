package org.slotwise.props.kernel;

import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.props.model.TickTable.end;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.opentest4j.TestAbortedException;
import org.slotwise.Scheduler;
import org.slotwise.job.Kind;
import org.slotwise.props.kernel.History.Arrival;
import org.slotwise.props.kernel.History.Edge;
import org.slotwise.props.kernel.History.Plan;

/**
 * Plays a history against the kernel through its public API. Capacity, guarantees and job states are always checked;
 * a property adds further watchers. A failure's message lists every call and order up to it.
 */
final class Host {
    /** The order of a tick's calls, after its finishes and before its dispatch. */
    enum Phase {
        CANCEL,
        CHANGE,
        SUBMIT
    }

    private record Action(long time, Phase phase, int number, Runnable body) {}

    private static final int MOST_INSTANTS = 20_000;

    final History history;
    final Site site;
    final List<Job> jobs = new ArrayList<>();
    final Set<Reached> reached = EnumSet.noneOf(Reached.class);
    final Transcript transcript;
    final Orders orders = new Orders(this);
    final Outages outages = new Outages(this);
    final NodeOutages nodeOutages;
    final AccountChanges accountChanges;

    /** The submissions and changes that were turned down. */
    final Set<String> refused = new HashSet<>();

    Scheduler scheduler;
    long now;
    /** The calls that changed the scheduler, dispatches among them. */
    long steps;

    private final Workflows workflows = new Workflows(this);
    private final List<Watcher> watchers = new ArrayList<>();
    private final PriorityQueue<Action> agenda = new PriorityQueue<>(
            Comparator.comparingLong(Action::time).thenComparing(Action::phase).thenComparingInt(Action::number));
    private Set<String> omitted = Set.of();
    private Random disorder;
    private int actions;

    Host(History history) {
        this.history = history;
        site = history.site();
        nodeOutages = new NodeOutages(this);
        accountChanges = new AccountChanges(this);
        transcript = new Transcript(history);
        scheduler = newScheduler();
        watch(CapacityWatcher::new)
                .watch(GuaranteeWatcher::new)
                .watch(StateWatcher::new)
                .watch(PrerequisiteWatcher::new);
        if (site.tenants().exist()) {

            watch(LimitWatcher::new);
        }
        if (site.cluster().exists()) {
            watch(NodeWatcher::new);
        }
    }

    Scheduler newScheduler() {
        Scheduler made =
                site.builder().policy(history.rules().policy()).listener(orders).build();
        if (site.tenants().exist()) {
            site.tenants().install(made.accounts(), site);
        }
        return made;
    }

    Host watch(Function<Host, Watcher> watcher) {
        watchers.add(watcher.apply(this));
        return this;
    }

    /** Leaves out the calls that another host of the same history had refused. */
    Host omitting(Set<String> calls) {
        omitted = calls;
        return this;
    }

    /** Makes each tick's calls in a random order, and dispatches between them unless that would be an overrun. */
    Host inAnyOrder() {
        disorder = new Random(4);
        return this;
    }

    boolean omits(String call) {
        return omitted.contains(call);
    }

    Host play() {
        return playUntil(NEVER);
    }

    Host playUntil(long stop) {
        for (int tag = 0; tag < history.jobs().size(); tag++) {
            Plan plan = history.jobs().get(tag);
            Job job = new Job(tag, plan, site, Math.min(NEVER - 1, end(site.origin(), plan.at() * site.pace() / 2)));
            at(job.submitted, plan.arrival() == Arrival.SUBMIT ? Phase.SUBMIT : Phase.CHANGE, () -> enter(job));
        }
        history.outages().forEach(outages::schedule);
        try {
            int instants = 0;
            for (long next = nextInstant(); next < stop; next = nextInstant()) {
                check(instants++ < MOST_INSTANTS, () -> "the history does not end");
                playInstant(next);
            }
            if (stop == NEVER) {
                tell(Watcher::done);
            }
        } catch (TestAbortedException discarded) {
            throw discarded;
        } catch (RuntimeException | AssertionError failure) {
            throw new AssertionError(failure + "\n" + transcript, failure);
        }
        return this;
    }

    void at(long time, Phase phase, Runnable action) {
        agenda.add(new Action(time, phase, actions++, action));
    }

    List<Job> liveJobs() {
        return jobs.stream().filter(Job::live).toList();
    }

    void reach(Reached situation, boolean condition) {
        if (condition) {
            reached.add(situation);
        }
    }

    void tell(Consumer<Watcher> event) {
        watchers.forEach(event);
    }

    static void check(boolean holds, Supplier<String> otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise.get());
        }
    }

    /** Makes a call that changes the scheduler, and carries out what the listener heard. */
    void call(String text, Runnable call) {
        transcript.note(text);
        steps++;
        call.run();
        orders.carryOut();
        tell(Watcher::afterCall);
    }

    void finish(Job job) {
        job.finished = true;
        job.leave(now);
        call("finish(" + job + ")", () -> scheduler.finish(job.handle));
        tell(watcher -> watcher.ended(job));
    }

    void enter(Job job) {
        if (omits(job.toString()) || (job.plan.arrival() != Arrival.SUBMIT && !canAdopt(job))) {
            return;
        }
        if (job.plan.arrival() == Arrival.SUBMIT) {
            tie(job);
            if (job.is(Kind.DEADLINE)
                    && !job.plan.ties().members().isEmpty()
                    && job.plan.terms().kind() == Kind.DEADLINE) {
                workflows.submit(
                        job, job.tag < Resubmitter.SECOND_TRY ? workflows.deadlineOf(job) : job.terms.deadline());
                return;
            }
        }
        jobs.add(job);
        if (job.plan.arrival() == Arrival.SUBMIT) {
            submit(job);
        } else {
            adopt(job);
        }
        if (job.accepted()) {
            new Changes(this, job).schedule();
        }
        tell(watcher -> watcher.entered(job));
    }

    private void tie(Job job) {
        List<Job> accepted = jobs.stream().filter(Job::accepted).toList();
        for (Edge edge : accepted.isEmpty() ? List.<Edge>of() : job.plan.ties().edges()) {
            Job other = edge.in(accepted);
            if (!job.runAfter(other, edge.any())) {
                continue;
            }
            if (other.handle == Readopter.BEFORE_RESTART && other.finished) {
                continue;
            }
            long handle = other.handle == Readopter.BEFORE_RESTART ? Scheduler.REJECTED : other.handle;
            if (edge.any()) {
                job.terms.afterAny(handle);
            } else {
                job.terms.after(handle);
            }
        }
    }

    /** Running jobs may together hold no more than the largest possible pool, however they came to run. */
    private boolean canAdopt(Job job) {
        if (site.cluster().exists()) {
            return !nodeOutages.present().isEmpty();
        }
        long held = liveJobs().stream()
                .filter(Job::started)
                .mapToLong(other -> other.terms.width())
                .sum();
        return (job.terms.width() <= site.capacity() || !site.unitIds())
                && held + job.terms.width() <= Integer.MAX_VALUE;
    }

    private void submit(Job job) {
        tell(Watcher::beforeDecision);
        tell(watcher -> watcher.submitting(job));
        call(job + " = submit(" + job.describeTerms() + ")", () -> job.handle = scheduler.submit(job.terms));
        if (job.accepted()) {
            transcript.decided(job + " accepted");
        } else {
            transcript.note("-> REJECTED");
            refused.add(job.toString());
            reach(Reached.REJECTED_LEASE, !job.is(Kind.BEST_EFFORT) && site.couldRun(job));
        }
    }

    private void adopt(Job job) {
        reached.add(Reached.ADOPTION);
        boolean running = job.plan.arrival() == Arrival.ADOPT_RUNNING;
        long start = running ? Math.max(0, now - job.plan.terms().delay() % job.runtime) : job.terms.earliest();
        job.terms.earliest(start).submitted(Math.min(start, now));
        String text = job + (running ? " = adoptRunning(" : " = adoptPlanned(") + job.describeTerms() + "; " + start;
        if (running && site.cluster().exists()) {
            adoptOnNodes(job, start, text);
            return;
        }
        call(text + ")", () -> {
            job.handle = running ? scheduler.adoptRunning(job.terms, start) : scheduler.adoptPlanned(job.terms, start);
            if (running) {
                job.run(start, 0, orders.unitsOf(job.handle), Map.of());
            }
        });
    }

    /** The nodes may be down, full or against the job's terms. */
    private void adoptOnNodes(Job job, long start, String text) {
        List<Integer> present = nodeOutages.present();
        int[] nodeOfEachChunk = IntStream.range(0, job.terms.chunks())
                .map(chunk -> present.get((job.tag + chunk) % present.size()))
                .toArray();
        Map<Integer, Integer> nodes = new TreeMap<>();
        Arrays.stream(nodeOfEachChunk).forEach(node -> nodes.merge(node, 1, Integer::sum));
        call(text + "; " + Arrays.toString(nodeOfEachChunk) + ")", () -> {
            job.handle = scheduler.nodes().adoptRunning(job.terms, start, nodeOfEachChunk);
            job.run(start, 0, new BitSet(), nodes);
        });
    }

    private void playInstant(long time) {
        now = time;
        transcript.advance(time);
        scheduler.advanceTo(time);
        tell(Watcher::afterCall);
        List<Runnable> calls = new ArrayList<>();
        liveJobs().stream().filter(this::isDue).forEach(job -> calls.add(() -> finishIfDue(job)));
        while (!agenda.isEmpty() && agenda.element().time() == now) {
            calls.add(agenda.remove().body());
        }
        if (disorder != null) {
            Collections.shuffle(calls, disorder);
        }
        for (Runnable call : calls) {
            call.run();
            if (disorder != null && disorder.nextInt(3) == 0 && jobs.stream().noneMatch(this::isDue)) {
                dispatch();
            }
        }
        dispatch();
    }

    private boolean isDue(Job job) {
        return job.finishTime() <= now;
    }

    private void finishIfDue(Job job) {
        if (isDue(job)) {
            reach(Reached.OVERRUN, job.runtime > job.terms.limit());
            finish(job);
        }
    }

    private void dispatch() {
        tell(Watcher::beforeDecision);
        tell(Watcher::dispatching);
        transcript.note("dispatch()");
        steps++;
        scheduler.dispatch();
        List<Job> started = orders.carryOut();
        tell(watcher -> watcher.dispatched(started));
        tell(Watcher::afterCall);
    }

    /** Whether every live job is one that was adopted though it never fits, or waits behind such a job. */
    boolean onlyHopelessJobsAreLeft() {
        return liveJobs().stream()
                .allMatch(job -> !job.holdsUnits(now) && (job.waitsForAnother() || !site.couldRun(job)));
    }

    private long nextInstant() {
        // Under fair share every period is an event while any job waits.
        if (history.rules().name().equals("fair-share") && agenda.isEmpty() && onlyHopelessJobsAreLeft()) {
            return NEVER;
        }
        long due = scheduler.nextEvent();
        long lateness =
                Math.floorMod((Long.hashCode(due) * 40_503) >> 4, site.timing().lateness() + 1);
        long next = Math.min(
                jobs.isEmpty() ? NEVER : end(due, lateness),
                agenda.isEmpty() ? NEVER : agenda.element().time());
        for (Job job : jobs) {
            next = Math.min(next, Math.max(end(now, 1), job.finishTime()));
        }
        return next;
    }
}
