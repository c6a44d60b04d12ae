package org.slotwise.props.kernel;

import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.props.kernel.Host.check;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import net.jqwik.api.Assume;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.model.ConservativeModel;
import org.slotwise.props.model.Model;
import org.slotwise.props.model.QueueModel;
import org.slotwise.props.model.QueueOrders;
import org.slotwise.props.model.TickTable;

/** Steps the reference model beside the kernel, and compares acceptance, starts, estimates, wake-ups, unit ids and nodes. */
final class ModelWatcher implements Watcher {
    private final Host host;
    private final Rules rules;
    private final TickTable table;
    private final Model model;
    private final FairShareOrder fairShare;
    private final Map<Job, JobSpec> specs = new HashMap<>();
    private final Map<JobSpec, Job> jobs = new HashMap<>();

    ModelWatcher(Host host) {
        this.host = host;
        rules = host.history.rules();
        fairShare = new FairShareOrder(host);
        table = new TickTable(host.site.machine());
        int depth = rules.name().equals("fcfs")
                ? QueueModel.NO_BACKFILL
                : rules.name().equals("first-fit") ? 0 : rules.depth();
        model = rules.plans()
                ? new ConservativeModel(table, rules.byRank(), Model.Edition.SLOTWISE)
                : new QueueModel(table, this::inOrderOfCurrentTerms, depth, rules.maxWait(), Model.Edition.SLOTWISE)
                        .withQuotas(host.site.quotas());
    }

    @Override
    public void entered(Job job) {
        if (job.hasLostPrerequisite()) {
            return;
        }
        JobSpec spec = job.spec();
        specs.put(job, spec);
        jobs.put(spec, job);
        check(model.submit(host.now, spec) == job.accepted(), () -> "the model decides otherwise on " + job);
        if (rules.plans() && job.accepted()) {
            long promise = host.scheduler.promisedStart(job.handle);
            check(
                    promise == model.plannedStart(spec),
                    () -> "the model promises " + model.plannedStart(spec) + ", not " + promise);
        }
    }

    @Override
    public void ended(Job job) {
        model.remove(host.now, specs.get(job));
    }

    @Override
    public void gotUnits(Job job) {
        BitSet taken = new BitSet();
        host.jobs.stream().filter(any -> any.holdsUnits(host.now)).forEach(any -> taken.or(any.lastPiece().units));
        check(taken.nextClearBit(0) >= job.lastPiece().units.length(), () -> job + " skips a lower free unit");
    }

    @Override
    public void dispatched(List<Job> started) {
        Set<Job> expected = model.dispatch(host.now).stream().map(jobs::get).collect(Collectors.toSet());
        check(expected.equals(Set.copyOf(started)), () -> "the model starts " + expected + ", not " + started);
        started.forEach(this::checkNodes);
        for (Job job : host.liveJobs()) {
            if (!job.started() && !rules.name().equals("fcfs")) {
                long planned = model.plannedStart(specs.get(job));
                long actual = host.scheduler.plannedStart(job.handle);

                check(actual == planned, () -> "the model plans " + job + " for " + planned + ", not " + actual);
            }
        }
        long wake = model.nextEvent(host.now);
        check(wake == NEVER || host.scheduler.nextEvent() <= wake, () -> "the kernel would sleep through " + wake);
    }

    private void checkNodes(Job job) {
        List<Integer> expected = table.slotOf(specs.get(job)).chunks();
        for (int node = 0; node < expected.size(); node++) {
            check(
                    expected.get(node).equals(job.lastPiece().nodes.getOrDefault(node, 0)),
                    () -> "the model puts " + expected + " chunks of " + job + " on the nodes");
        }
    }

    /** Priorities change while jobs wait, so the order sees each job as it is now. Its wait counts from when it was ready. */
    private List<JobSpec> inOrderOfCurrentTerms(List<JobSpec> queue) {
        Map<JobSpec, JobSpec> original = new LinkedHashMap<>();
        for (JobSpec spec : queue) {
            Job job = jobs.get(spec);
            boolean unchanged = spec.priority() == job.terms.priority() && spec.earliest() == job.readyAt();
            original.put(unchanged ? spec : job.specFrom(job.readyAt()), spec);
        }
        return order().apply(List.copyOf(original.keySet())).stream()
                .map(original::get)
                .toList();
    }

    private UnaryOperator<List<JobSpec>> order() {
        return switch (rules.name()) {
            case "multi-queue" -> QueueOrders.multiQueue();
            case "sjf" -> QueueOrders.shortestFirst();
            case "ljf" -> QueueOrders.longestFirst();
            case "saf" -> QueueOrders.smallestAreaFirst();
            case "iba" -> QueueOrders.spiral();
            case "ahp" -> this::byWeightedScore;
            case "fair-share" -> QueueOrders.by(fairShare.highestScoreFirst());
            case "host-order" -> QueueOrders.by(Comparator.comparingLong(job -> Job.keyOf(job.priority())));
            default -> QueueOrders.byRank();
        };
    }

    /** The kernel's key is a double that grows with the time. It cannot order two scores that differ in its last bits only. */
    private List<JobSpec> byWeightedScore(List<JobSpec> queue) {
        double[] weights = Rules.WEIGHTS;
        double resolution = 8 * Math.ulp(weights[0] * host.now / Rules.TIME_SCALE);
        List<JobSpec> ordered = QueueOrders.weighted(weights, host.site.capacity(), Rules.TIME_SCALE)
                .apply(queue);
        for (int i = 1; i < ordered.size(); i++) {
            JobSpec a = ordered.get(i - 1);
            JobSpec b = ordered.get(i);
            double lead = (weights[0] * (b.earliest() - a.earliest()) + weights[2] * (b.limit() - a.limit()))
                            / Rules.TIME_SCALE
                    + weights[1] * (b.width() - a.width()) / host.site.capacity()
                    + weights[3] * (b.priority() - a.priority());
            Assume.that(lead == 0 || lead > resolution);
        }
        return ordered;
    }
}
