package org.slotwise.props.kernel;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.statistics.StatisticsReport;
import org.slotwise.job.Admission;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;
import org.slotwise.job.Urgency;
import org.slotwise.props.kernel.History.Arrival;
import org.slotwise.props.kernel.History.Plan;
import org.slotwise.props.kernel.History.Shape;
import org.slotwise.props.kernel.History.Terms;

/** How near the default admission comes to the best possible one. */
@AddLifecycleHook(value = Seeded.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
@StatisticsReport(onFailureOnly = true)
class ReplanProperties {
    private static final int DEFAULT_WORK_LIMIT = 20_000;

    @Property(tries = 2000)
    void replanAcceptsAlmostAllThatAnExhaustiveSearchAccepts(@ForAll("sixLeases") History history) {
        Host host =
                new Host(history).watch(Referee::new).watch(AuditWatcher::new).play();
        Reached.require(host, 15, Reached.REPLAN, Reached.REJECTED_LEASE, Reached.SUSPENDED_LEASE);
    }

    /** Searches from the state in which each lease is submitted, with the work that the others have done by then. */
    private static final class Referee implements Watcher {
        private final Host host;

        Referee(Host host) {
            this.host = host;
        }

        @Override
        public void entered(Job job) {
            List<Job> leases = new ArrayList<>(host.liveJobs());
            if (!job.accepted()) {
                leases.add(job);
            }
            boolean possible = ExhaustiveSearch.canKeepAll(leases, host.site.capacity(), host.now);
            Host.check(possible || !job.accepted(), () -> job + " was accepted, but not all can be kept");
            if (possible) {
                Reached.require("accepted where possible", 99, job.accepted());
            }
        }
    }

    @Provide
    Arbitrary<History> sixLeases() {
        Arbitrary<Preemption> preemptions =
                Arbitraries.of(Preemption.NONE, Preemption.SUSPENDABLE, Preemption.SUSPENDABLE);
        Arbitrary<Plan> leases = Combinators.combine(
                        Histories.upTo(4),
                        Histories.upTo(99),
                        Histories.between(1, 5),
                        preemptions,
                        Histories.upTo(4),
                        Histories.upTo(9))
                .as((at, share, length, preemption, delay, slack) -> new Plan(
                        at,
                        new Shape(share, length, false, 0, 0, 0),
                        new Terms(Kind.DEADLINE, preemption, delay, slack, false, 0),
                        Arrival.SUBMIT,
                        List.of()));
        Rules rules =
                new Rules("easy", 1, Long.MAX_VALUE, false, 0, Admission.REPLAN, Urgency.NONE, DEFAULT_WORK_LIMIT);
        return Combinators.combine(leases.list().ofSize(6), Histories.between(2, 8), Histories.upTo(3))
                .as((plans, capacity, pace) ->
                        new History(rules, new Site(capacity, 0, false, 0, pace, Site.Timing.EXACT), plans, List.of()));
    }
}
