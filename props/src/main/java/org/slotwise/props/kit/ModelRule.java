package org.slotwise.props.kit;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.model.ConservativeModel;
import org.slotwise.props.model.Model;
import org.slotwise.props.model.QueueModel;
import org.slotwise.props.model.QueueOrders;
import org.slotwise.props.model.TickTable;
import org.slotwise.props.trial.Arrival;
import org.slotwise.props.trial.Trial;

/** Every job starts in the same tick as under a reference model, and the schedule is sound. */
final class ModelRule implements Rule {
    /*
     * When a job that is past its limit is planned to end is each scheduler's own choice, so starts are compared only up
     * to the first overrun. Any such plan lies after the current tick, though. So from then on a backfilling queue must
     * still start every job of one tick that fits.
     */
    private final String options;
    private final boolean backfillsQueue;
    private final Function<TickTable, Model> policy;

    private ModelRule(String options, boolean backfillsQueue, Function<TickTable, Model> policy) {
        this.options = options;
        this.backfillsQueue = backfillsQueue;
        this.policy = policy;
    }

    static Rule fcfs() {
        return queue("fcfs", QueueModel.NO_BACKFILL);
    }

    static Rule firstFit() {
        return queue("first-fit", 0);
    }

    static Rule easy(int depth) {
        if (depth < 1) {
            throw new IllegalArgumentException("the depth of EASY must be at least 1, not " + depth);
        }
        return queue(depth == 1 ? "easy" : "easy --depth " + depth, depth);
    }

    static Rule conservative(boolean byRank) {
        return new ModelRule("conservative", false, table -> new ConservativeModel(table, byRank));
    }

    private static Rule queue(String options, int depth) {
        return new ModelRule(
                options,
                depth != QueueModel.NO_BACKFILL,
                table -> new QueueModel(table, QueueOrders.multiQueue(), depth, NEVER));
    }

    @Override
    public List<String> faultsAfterDispatch(Simulation playing) {
        boolean overrun = playing.liveJobs().stream().anyMatch(run -> run.isOverdue(playing.now));
        return backfillsQueue && overrun ? IdleWatch.jobsLeftWaiting(playing, job -> job.limit() == 1) : List.of();
    }

    @Override
    public List<String> faultsOf(Simulation played) {
        Trial trial = played.trial;
        Model model = policy.apply(new TickTable(trial.machine()));
        Simulation expected = new Simulation(trial, new ModelAdapter(model), new Simulation.Habits(true, 0, 0))
                .play(host -> host.liveJobs().stream().anyMatch(run -> run.isOverdue(host.now)));
        List<String> faults = differences(expected, played);
        return faults.isEmpty() ? AuditRule.CAPACITY.faultsOf(played) : faults;
    }

    @Override
    public String replayOptions(Trial trial) {
        boolean prioritized = trial.jobs().stream().anyMatch(job -> job.priority != 0);
        return " --policy " + (prioritized ? options.replace("easy", "multi-queue") : options);
    }

    private static List<String> differences(Simulation expected, Simulation actual) {
        List<Arrival> arrivals = expected.trial.arrivals();
        long firstOverrun = arrivals.stream()
                .filter(Arrival::overruns)
                .mapToLong(job -> TickTable.end(
                        expected.firstStart(job.asked()), job.asked().limit()))
                .min()
                .orElse(NEVER);
        List<JobSpec> jobs =
                new ArrayList<>(arrivals.stream().map(Arrival::asked).toList());
        jobs.removeIf(job -> Math.min(expected.firstStart(job), actual.firstStart(job)) >= firstOverrun
                && (job.submit() >= firstOverrun || expected.accepted(job) == actual.accepted(job)));
        jobs.removeIf(job -> fate(expected, job).equals(fate(actual, job)));
        jobs.sort(Comparator.comparingLong(job -> Math.min(expected.firstStart(job), actual.firstStart(job))));
        return jobs.stream()
                .map(job -> "job " + job.id() + " should " + expectation(expected, job) + " but " + fate(actual, job))
                .toList();
    }

    private static String expectation(Simulation expected, JobSpec job) {
        if (!expected.accepted(job)) {
            return "be rejected";
        }
        return expected.firstStart(job) == NEVER ? "go on waiting" : "start at " + expected.firstStart(job);
    }

    private static String fate(Simulation played, JobSpec job) {
        if (!played.accepted(job)) {
            return "is rejected";
        }
        return played.firstStart(job) == NEVER ? "never starts" : "starts at " + played.firstStart(job);
    }
}
