package org.slotwise.props.kernel;

import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.props.model.TickTable.end;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slotwise.Scheduler;
import org.slotwise.job.JobState;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.JobSpec.Place;
import org.slotwise.props.kernel.History.Placing;
import org.slotwise.props.kernel.History.Plan;
import org.slotwise.props.kernel.History.Shape;
import org.slotwise.props.kernel.History.Terms;

/** The host's own record of a job: its current terms and what has really happened to it. */
final class Job {
    private static final int GRID = 12;

    static final class Piece {
        final long start;
        final BitSet units;
        /** The chunks on each node. */
        final Map<Integer, Integer> nodes;

        long end = NEVER;

        Piece(long start, BitSet units, Map<Integer, Integer> nodes) {
            this.nodes = nodes;
            this.start = start;
            this.units = units;
        }
    }

    final int tag;
    final Plan plan;
    final Request terms = new Request();
    final long submitted;
    final List<Piece> pieces = new ArrayList<>();
    final List<Job> after = new ArrayList<>();
    final List<Job> afterAny = new ArrayList<>();

    String workflow = "";
    long handle = Scheduler.REJECTED;
    long runtime;
    boolean held;
    boolean working;
    boolean suspended;
    boolean finished;
    boolean evicted;
    /** Cancelled with a prerequisite. */
    boolean dropped;

    long goneAt = NEVER;
    long firstDisplacedAt = NEVER;

    /** The latest start that the scheduler still owes. */
    long promise = NEVER;

    boolean reportedBroken;

    private JobSpec holdings;
    private long worksFrom;
    private long workBefore;

    Job(int tag, Plan plan, Site site, long now) {
        this.tag = tag;
        this.plan = plan;
        submitted = now;
        Shape shape = plan.shape();
        Terms wish = plan.terms();
        long earliest = wish.kind() == Kind.IMMEDIATE ? now : Math.min(NEVER - 1, end(now, onGrid(wish.delay())));
        terms.tag(tag)
                .width(1 + shape.share() * site.capacity() / 100)
                .limit(shape.unlimited() ? NEVER : shape.length())
                .earliest(earliest)
                .kind(wish.kind())
                .preemption(wish.preemption())
                .deadline(end(earliest, onGrid(shape.length() + wish.slack())));
        prioritize(wish.priority());
        for (int pool = 1; pool <= site.furtherPools(); pool++) {
            terms.need(pool, pool == 1 ? shape.firstNeed() : shape.secondNeed());
        }
        runtime = Math.max(1, shape.length() - shape.spare());
        if (site.tenants().exist()) {
            terms.account(plan.leaf());
        }
        if (site.cluster().exists()) {
            cutIntoChunks(site.cluster());
        }
    }

    private void cutIntoChunks(Cluster cluster) {
        Placing placing = plan.placing();
        int chunks = Math.min(placing.chunks(), 1 + cluster.kinds().size()) * cluster.copies();
        terms.chunks(chunks)
                .width(chunks * (1 + plan.shape().share() * cluster.largestNode() / 100))
                .spread(placing.spread())
                .exclusive(placing.exclusive())
                .together(placing.together())
                .where(Cluster.WHERE.get(placing.where()));
        if (terms.need(1) > 0) {
            terms.need(1, chunks * ((terms.need(1) + 1) / 2));
        }
    }

    private long onGrid(int ticks) {
        return plan.terms().round() ? (ticks + GRID - 1L) / GRID * GRID : ticks;
    }

    /** The priority doubles as the key of a host's own order and as the source of lottery tickets. */
    void prioritize(int priority) {
        terms.priority(priority).key(keyOf(priority)).tickets(1 + Math.floorMod(priority, 5));
    }

    static long keyOf(int priority) {
        return priority < 0 ? Long.MIN_VALUE : priority > 1 ? Long.MAX_VALUE : priority;
    }

    /** Its account, amounts and terms on nodes, which never change. */
    JobSpec holdings() {
        holdings = holdings == null ? spec() : holdings;
        return holdings;
    }

    String account() {
        return terms.account() < 0 ? "default" : Tenants.TREE.get(terms.account());
    }

    /** When it joined the queue; never, while it waits for another job. */
    long readyAt() {
        return prerequisites().mapToLong(other -> other.goneAt).reduce(terms.earliest(), Math::max);
    }

    /** Returns false if the other job is a prerequisite already. */
    boolean runAfter(Job other, boolean any) {
        if (prerequisites().anyMatch(other::equals)) {
            return false;
        }

        return (any ? afterAny : after).add(other);
    }

    /** Whether a job that this one needs to finish was cancelled. */
    boolean hasLostPrerequisite() {
        return after.stream().anyMatch(other -> other.goneAt != NEVER && !other.finished);
    }

    boolean waitsForAnother() {
        return prerequisites().anyMatch(Job::live);
    }

    private Stream<Job> prerequisites() {
        return Stream.concat(after.stream(), afterAny.stream());
    }

    boolean accepted() {
        return handle != Scheduler.REJECTED;
    }

    boolean live() {
        return accepted() && goneAt == NEVER;
    }

    boolean started() {
        return !pieces.isEmpty();
    }

    boolean is(Kind kind) {
        return terms.kind() == kind;
    }

    boolean hasFixedStart() {
        return is(Kind.RESERVATION) || is(Kind.IMMEDIATE);
    }

    boolean suspendable() {
        return terms.preemption() == Preemption.SUSPENDABLE && !hasFixedStart();
    }

    Piece lastPiece() {
        return pieces.get(pieces.size() - 1);
    }

    boolean holdsUnits(long now) {
        return started() && lastPiece().end > now;
    }

    JobState state(long now) {
        if (!live()) {
            return JobState.GONE;
        }
        if (holdsUnits(now)) {
            return working ? JobState.RUNNING : evicted ? JobState.CANCELLING : JobState.SUSPENDING;
        }
        return held ? JobState.HELD : JobState.WAITING;
    }

    long workDone(long now) {
        return workBefore + (working ? Math.max(0, now - worksFrom) : 0);
    }

    long finishTime() {
        return working ? end(worksFrom, runtime - workBefore) : NEVER;
    }

    /** When the job would end if it worked from now on to its limit, or for one more tick if it is past that. */
    long soonestEndOfLimit(long now) {
        return end(working ? Math.max(now, worksFrom) : now, Math.max(1, terms.limit() - workDone(now)));
    }

    void run(long start, long resumeTime, BitSet units, Map<Integer, Integer> nodes) {
        pieces.add(new Piece(start, units, nodes));
        worksFrom = end(start, resumeTime);
        working = true;
        suspended = false;
    }

    void suspend(long now, long suspendTime) {
        stopWorking(now);
        lastPiece().end = end(now, suspendTime);
        suspended = true;
    }

    void stopWorking(long now) {
        workBefore = workDone(now);
        working = false;
    }

    void requeue(long now, long limit) {
        leaveUnits(now);
        suspended = false;
        evicted = false;
        workBefore = 0;
        terms.limit(limit);
        runtime = Math.min(runtime, limit);
    }

    void leave(long now) {
        leaveUnits(now);
        goneAt = now;
    }

    private void leaveUnits(long now) {
        stopWorking(now);
        if (holdsUnits(now)) {
            lastPiece().end = now;
        }
    }

    /** Its terms as a host would read them from its own records, with the handles that its prerequisites have now. */
    Request termsToRestart() {
        Request copy = new Request()
                .tag(tag)
                .width(terms.width())
                .limit(terms.limit())
                .earliest(terms.earliest())
                .submitted(submitted)
                .kind(hasFixedStart() ? Kind.RESERVATION : terms.kind())
                .preemption(terms.preemption())
                .deadline(terms.deadline())
                .priority(terms.priority())
                .key(terms.key())
                .tickets(terms.tickets())
                .account(terms.account())
                .chunks(terms.chunks())
                .spread(terms.spread())
                .exclusive(terms.exclusive())
                .together(terms.together())
                .where(terms.where());
        for (int pool = 1; pool <= terms.lastPool(); pool++) {
            copy.need(pool, terms.need(pool));
        }
        after.stream().filter(Job::live).forEach(other -> copy.after(other.handle));
        afterAny.stream().filter(Job::live).forEach(other -> copy.afterAny(other.handle));
        return copy;
    }

    JobSpec spec() {
        return specFrom(terms.earliest());
    }

    JobSpec specFrom(long earliest) {
        JobSpec.Builder spec = JobSpec.builder(toString(), submitted, terms.width(), terms.limit())
                .runtime(runtime)
                .earliest(earliest)
                .deadline(terms.deadline())
                .priority(terms.priority())
                .kind(JobSpec.Kind.valueOf(terms.kind().name()))
                .preemption(JobSpec.Preemption.valueOf(terms.preemption().name()));
        for (int pool = 1; pool <= terms.lastPool(); pool++) {
            spec.demand("pool " + pool, terms.need(pool));
        }
        place().forEach(spec::place);
        after.forEach(other -> spec.after(other.toString()));
        afterAny.forEach(other -> spec.afterAny(other.toString()));
        for (String term :
                terms.where().isEmpty() ? new String[0] : terms.where().split(" ", -1)) {
            spec.where(term.split("\\|", -1));
        }
        return spec.chunks(terms.chunks()).account(account()).workflow(workflow).build();
    }

    private Set<Place> place() {
        Set<Place> place = EnumSet.allOf(Place.class);
        place.removeIf(term -> !switch (term) {
            case SPREAD -> terms.spread();
            case EXCLUSIVE -> terms.exclusive();
            case TOGETHER -> terms.together();
        });
        return place;
    }

    String describeTerms() {
        StringBuilder text = new StringBuilder("width " + terms.width());
        text.append(terms.limit() == NEVER ? ", unlimited" : ", limit " + terms.limit());
        text.append(is(Kind.BEST_EFFORT) ? "" : ", " + terms.kind());
        text.append(terms.earliest() == submitted ? "" : ", earliest " + terms.earliest());
        text.append(hasFixedStart() ? "" : ", deadline " + terms.deadline());
        text.append(terms.preemption() == Preemption.NONE ? "" : ", " + terms.preemption());
        text.append(terms.priority() == 0 ? "" : ", priority " + terms.priority());
        for (int pool = 1; pool <= terms.lastPool(); pool++) {
            text.append(", need(" + pool + ") " + terms.need(pool));
        }
        text.append(terms.chunks() == 1 ? "" : ", chunks " + terms.chunks());
        place().forEach(term -> text.append(", " + term));
        text.append(terms.where().isEmpty() ? "" : ", where " + terms.where());
        text.append(terms.account() < 0 ? "" : ", account " + account());
        text.append(after.isEmpty() ? "" : ", after " + after);
        text.append(afterAny.isEmpty() ? "" : ", after any " + afterAny);
        return text.toString();
    }

    @Override
    public String toString() {
        return "j" + tag;
    }

    /** Whether it is charged to the account with this path, or to one beneath it. */
    boolean isWithin(String path) {
        return path.isEmpty() || (account() + "/").startsWith(path + "/");
    }
}
