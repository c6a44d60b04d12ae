package org.slotwise.engine;

import java.util.function.IntPredicate;
import org.slotwise.engine.admit.Admitter;
import org.slotwise.engine.admit.AhpAdmission;
import org.slotwise.engine.admit.Refusals;
import org.slotwise.engine.admit.Replanner;
import org.slotwise.engine.admit.SwapAdmission;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.capacity.Earmarks;
import org.slotwise.engine.compress.Compression;
import org.slotwise.engine.dispatch.BringForward;
import org.slotwise.engine.dispatch.Pass;
import org.slotwise.engine.dispatch.QueueReservations;
import org.slotwise.engine.dispatch.RunTimers;
import org.slotwise.engine.dispatch.Starter;
import org.slotwise.engine.dispatch.Wakeups;
import org.slotwise.engine.lifecycle.Endings;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.lifecycle.Outbox;
import org.slotwise.engine.lifecycle.Repair;
import org.slotwise.engine.lifecycle.Restoration;
import org.slotwise.engine.plan.AdmissionTraits;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.queue.FairShareOrder;
import org.slotwise.engine.queue.Gates;
import org.slotwise.engine.queue.HostOrder;
import org.slotwise.engine.queue.KeyOrder;
import org.slotwise.engine.queue.LotteryOrder;
import org.slotwise.engine.queue.Queue;
import org.slotwise.engine.queue.QueueOrder;
import org.slotwise.engine.queue.SpiralOrder;
import org.slotwise.engine.room.Evictions;
import org.slotwise.engine.room.Placer;
import org.slotwise.engine.room.Preemptor;
import org.slotwise.engine.room.SlackInsertion;
import org.slotwise.engine.workflow.WorkflowAdmission;
import org.slotwise.job.Admission;
import org.slotwise.job.Listener;

/** Makes the parts of one scheduler, bottom up, and chooses those that its policy names. */
public final class Wiring extends Part {
    public final Queue queue;
    public final Gates gates;
    public final Lifecycle lifecycle;
    public final QueueReservations reservations;
    public final Starter starter;
    public final Wakeups wakeups;
    final Compression compression;
    final Evictions evictions;
    public final Preemptor preemptor;
    final Pass pass;
    final Admitter admitter;
    final Endings endings;
    final Workflows workflows;
    final Refusals refusals;
    final Outbox outbox;
    final ListenerCheck listenerCheck;
    final BringForward bringForward;
    final Repair repair;
    final RunTimers timers;
    final Restoration restoration;

    Wiring(Machine machine, Rules rules, Listener listener, int expectedJobs) {
        super(machine, rules, traits(rules), expectedJobs);
        queue = new Queue(this, order());
        gates = new Gates(this);
        compression = new Compression(this);
        Placer placer = new Placer(this);
        evictions = new Evictions(this);
        preemptor = new Preemptor(this, evictions, queue.entitlements);
        plan.moves.setWanted(ListenerCheck.hearsMoves(listener));
        admitter = admitter(rules.get(Setting.ADMISSION), placer);
        refusals = new Refusals(this, placer);
        SlackInsertion slack = new SlackInsertion(this);
        outbox = new Outbox(this, listener);
        listenerCheck = new ListenerCheck(listener, guaranteed.allowsPieces());
        lifecycle = new Lifecycle(this, queue, gates, slack, outbox);
        endings = new Endings(this, gates, lifecycle, outbox);
        workflows = new Workflows(this, endings, refusals, lifecycle, () -> workflowAdmission(placer));
        repair = new Repair(this, placer, admitter, outbox);

        restoration = new Restoration(this, placer, admitter, outbox);
        reservations = new QueueReservations(this, new Earmarks(jobs, bookings, outages, machine));
        pass = new Pass(this, queue, gates, preemptor, reservations.earmarks);
        starter = new Starter(this, lifecycle, reservations, pass, queue);
        bringForward = new BringForward(this, starter, placer);
        timers = new RunTimers(this, lifecycle, bringForward, repair, outbox, endings, evictions);
        wakeups = new Wakeups(this, gates, queue, preemptor);
    }

    private QueueOrder order() {
        return switch (rules.order()) {
            case RANK -> KeyOrder.urgency(jobs, rules.get(Setting.PREEMPT));
            case PRIORITY -> jobs::priority;
            case SHORTEST -> jobs::remaining;
            case LONGEST -> row -> -jobs.remaining(row);
            case SMALLEST_AREA -> KeyOrder.smallestArea(jobs);
            case WEIGHTED -> KeyOrder.weighted(jobs, rules, machine.pools().get(0));
            case SPIRAL -> new SpiralOrder(jobs);
            case LOTTERY -> new LotteryOrder(jobs, rules, machine.seed());
            case HOST -> new HostOrder();
            case FAIR_SHARE -> new FairShareOrder(this);
        };
    }

    private static AdmissionTraits traits(Rules rules) {
        double tight = rules.get(Setting.TIGHT_SLACK);
        return switch (rules.get(Setting.ADMISSION)) {
            case WHOLE -> new AdmissionTraits(false, Double.NEGATIVE_INFINITY, false, false);
            case SWAP -> new AdmissionTraits(false, tight, true, false);
            case BACKFILL -> new AdmissionTraits(true, tight, false, false);
            case AHP -> new AdmissionTraits(true, tight, true, false);
            case REPLAN -> new AdmissionTraits(true, Double.NEGATIVE_INFINITY, false, true);
        };
    }

    private Admitter admitter(Admission rule, Placer placer) {
        Replanner replanner = new Replanner(this, placer);

        IntPredicate ranking = rule == Admission.AHP ? new AhpAdmission(this, placer)::place : row -> false;
        IntPredicate moves = switch (rule) {
            case SWAP -> new SwapAdmission(this, placer)::place;
            case REPLAN -> replanner::place;
            default -> row -> false;
        };
        return new Admitter(
                this,
                placer,
                evictions,
                replanner,
                ranking,
                moves,
                rule == Admission.REPLAN ? replanner.inRepair : moves);
    }

    private WorkflowAdmission workflowAdmission(Placer placer) {
        // The work limit counts placements of jobs; the search over orders gets two passes for every five of those.
        long passes = rules.get(Setting.ADMISSION) == Admission.REPLAN ? rules.get(Setting.WORK_LIMIT) * 2 / 5 : 0;
        return new WorkflowAdmission(this, placer, admitter, refusals, passes);
    }
}
