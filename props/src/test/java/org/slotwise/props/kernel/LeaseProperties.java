package org.slotwise.props.kernel;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.statistics.StatisticsReport;
import org.slotwise.job.Admission;
import org.slotwise.job.Urgency;

/** Accepted means kept, under every allowed combination of policy, admission and preemption. */
@AddLifecycleHook(value = Seeded.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
@StatisticsReport(onFailureOnly = true)
class LeaseProperties {
    @Property(tries = 4000)
    void noDeadlineIsViolated(@ForAll("leases") History history) {
        Host host = new Host(history).watch(AuditWatcher::new).play();
        Reached.require(host, 3, Reached.SUSPENDED_LEASE, Reached.SUSPENDED_BEST_EFFORT, Reached.EVICTION);
        Reached.require(host, 3, Reached.REPLAN, Reached.REJECTED_LEASE);
        Reached.require(host, 3, Reached.ACCEPTED_WORKFLOW, Reached.REJECTED_WORKFLOW, Reached.WAITED_FOR_PREREQUISITE);
        Rules rules = history.rules();
        for (Admission admission : Admission.values()) {
            Reached.require(admission.name(), 5, rules.admission() == admission);
        }
        for (String policy : Histories.ALL_POLICIES) {
            Reached.require(policy, 2, rules.name().equals(policy));
        }
        Reached.require("preemption", 10, rules.urgency() != Urgency.NONE);
    }

    @Property(tries = 1000)
    void aRefusalsEarliestFinishIsAcceptedAndKept(@ForAll("leases") History history) {
        Host host = new Host(history)
                .watch(Resubmitter::new)
                .watch(AuditWatcher::new)
                .play();
        Reached.require(host, 30, Reached.RESUBMISSION);
        Reached.require(host, 3, Reached.RESUBMITTED_WORKFLOW);
    }

    @Property(tries = 1000)
    void rejectionsChangeNoLaterDecision(@ForAll("leases") History history) {
        Host host = new Host(history).play();
        new Host(history).omitting(host.refused).play().transcript.assertSameDecisionsAs(host.transcript);
        Reached.require(host, 30, Reached.REJECTED_LEASE);
    }

    @Property(tries = 700)
    void quotesAreExactAndChangeNoLaterDecision(@ForAll("leasesOrContested") History history) {
        Host host = new Host(history).play();
        new Host(history).watch(Questioner::new).play().transcript.assertSameDecisionsAs(host.transcript);
        Reached.require(host, 3, Reached.REJECTED_LEASE, Reached.REPLAN, Reached.EVICTION);
    }

    @Property(tries = 500)
    void otherCallOrdersWithinATickKeepEveryGuarantee(@ForAll("leasesOrContested") History history) {
        Host host = new Host(history).inAnyOrder().watch(AuditWatcher::new).play();
        Reached.require(host, 3, Reached.SUSPENDED_LEASE, Reached.EVICTION, Reached.REPLAN);
    }

    @Property(tries = 1000)
    void onlyAllowedVictimsAreEvictedAndOnlyWhenTheirUnitsAreNeeded(@ForAll("contested") History history) {
        Host host = new Host(history)
                .watch(VictimWatcher::new)
                .watch(AuditWatcher::new)
                .play();
        Reached.require(host, 3, Reached.SUSPENDED_BEST_EFFORT, Reached.EVICTION);
    }

    @Provide
    Arbitrary<History> leasesOrContested() {
        return Arbitraries.oneOf(leases(), contested());
    }

    @Provide
    Arbitrary<History> contested() {
        return new Histories()
                .policies("fcfs", "first-fit", "easy", "multi-queue")
                .withLeases()
                .withoutOverheads()
                .build();
    }

    @Provide
    Arbitrary<History> leases() {
        return new Histories().withLeases().alsoAtEndOfTime().build();
    }
}
