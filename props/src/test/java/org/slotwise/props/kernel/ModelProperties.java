package org.slotwise.props.kernel;

import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.statistics.StatisticsReport;

/** Every deterministic policy decides as the reference model does, and its schedule passes the audit. */
@AddLifecycleHook(value = Seeded.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
@StatisticsReport(onFailureOnly = true)
class ModelProperties {
    @Property(tries = 1500)
    void queuesInSubmissionOrderAgreeWithTheModel(@ForAll("byRank") History history) {
        Host host = besideModel(history);
        Reached.require(host, 20, Reached.WAIT, Reached.BACKFILL, Reached.HOST_CANCELLATION);
        Reached.require(host, 3, Reached.END_OF_TIME, Reached.SCATTERED_UNITS);
    }

    @Provide
    Arbitrary<History> byRank() {
        return new Histories()
                .placedByFirstFit()
                .policies("fcfs", "first-fit", "easy", "easy")
                .alsoAtEndOfTime()
                .build();
    }

    /** A pass puts reservations off and books them out of turn, which takes several blocked jobs and several backfills. */
    @Property(tries = 1000)
    void deepPassesAgreeWithTheModel(@ForAll("allReserved") History history) {
        Reached.require(besideModel(history), 20, Reached.BACKFILL);
    }

    @Provide
    Arbitrary<History> allReserved() {
        return new Histories()
                .placedByFirstFit()
                .policies("easy", "multi-queue")
                .reservingForAll()
                .onlyBestEffort()
                .withoutPrerequisites()
                .upToJobs(40)
                .build();
    }

    @Property(tries = 1500)
    void conservativeAgreesWithTheModel(@ForAll("conservative") History history) {
        Host host = besideModel(history);
        Reached.require(host, 20, Reached.BACKFILL, Reached.MOVED_FORWARD, Reached.HOST_CANCELLATION);
        Reached.require(host, 3, Reached.END_OF_TIME, Reached.NO_PLANNED_START);
    }

    @Provide
    Arbitrary<History> conservative() {
        return new Histories()
                .placedByFirstFit()
                .policies("conservative")
                .alsoAtEndOfTime()
                .build();
    }

    @Property(tries = 1500)
    void otherOrdersAgreeWithTheModel(@ForAll("ordered") History history) {
        Reached.require(besideModel(history), 3, Reached.BACKFILL, Reached.END_OF_TIME);
    }

    @Provide
    Arbitrary<History> ordered() {
        return new Histories()
                .placedByFirstFit()
                .policies("multi-queue", "sjf", "ljf", "saf", "iba", "host-order")
                .alsoAtEndOfTime()
                .build();
    }

    /** Its key is a floating-point number, which cannot tell ticks apart near the end of time. */
    @Property(tries = 400)
    void theWeightedOrderAgreesWithTheModel(@ForAll("weighted") History history) {
        Reached.require(besideModel(history), 20, Reached.BACKFILL);
    }

    @Provide
    Arbitrary<History> weighted() {
        return new Histories().placedByFirstFit().policies("ahp").build();
    }

    @Property(tries = 40)
    void deepQueuesAgreeWithTheModel(@ForAll("deep") History history) {
        Host host = besideModel(history);
        Reached.require("over 128 jobs", 20, host.jobs.size() > 128);
    }

    @Provide
    Arbitrary<History> deep() {
        return new Histories()
                .placedByFirstFit()
                .policies("first-fit", "easy", "conservative", "saf", "multi-queue")
                .upToJobs(220)
                .build();
    }

    @Property(tries = 500)
    void everyStartOnNodesIsTheModelsAndOnItsNodes(@ForAll("onNodes") History history) {
        Host host = besideModel(history);
        Reached.require(host, 30, Reached.BACKFILL, Reached.SEVERAL_NODES, Reached.SHARED_NODE);
        Reached.require(host, 10, Reached.MOVED_FORWARD);
    }

    @Provide
    Arbitrary<History> onNodes() {
        return new Histories()
                .onNodes()
                .placedByFirstFit()
                .policies("easy", "conservative")
                .upToJobs(40)
                .build();
    }

    @Property(tries = 25)
    void soItIsOnSeveralBlocksOfNodes(@ForAll("large") History history) {
        Reached.require(besideModel(history), 20, Reached.WAIT, Reached.SEVERAL_NODES);
    }

    @Provide
    Arbitrary<History> large() {
        return new Histories()
                .onManyNodes()
                .placedByFirstFit()
                .policies("easy", "conservative")
                .build();
    }

    @Property(tries = 500)
    void fairShareAndLimitsAgreeWithTheModel(@ForAll("shared") History history) {
        Reached.require(besideModel(history), 30, Reached.BACKFILL, Reached.AT_LIMIT);
    }

    @Provide
    Arbitrary<History> shared() {
        return new Histories()
                .placedByFirstFit()
                .policies("fair-share", "fair-share", "easy", "conservative")
                .withAccounts()
                .upToJobs(32)
                .build();
    }

    /** The model reserves for every job in every pass, and the kernel keeps reservations between passes. */
    @Property(tries = 250)
    void depthAllAgreesWithTheModel(@ForAll("depthAll") History history) {
        Reached.require(besideModel(history), 40, Reached.BACKFILL, Reached.HOST_CANCELLATION);
    }

    @Provide
    Arbitrary<History> depthAll() {
        return new Histories()
                .placedByFirstFit()
                .policies("easy", "easy", "multi-queue", "sjf", "iba", "fair-share")
                .reservingForAll()
                .upToJobs(48)
                .build();
    }

    @Property(tries = 600)
    void prerequisitesAgreeWithTheModel(@ForAll("graphs") History history) {
        Reached.require(besideModel(history), 8, Reached.WAITED_FOR_PREREQUISITE, Reached.CASCADE);
    }

    @Provide
    Arbitrary<History> graphs() {
        return new Histories()
                .placedByFirstFit()
                .policies("fcfs", "easy", "conservative", "conservative", "fair-share")
                .withPrerequisites()
                .build();
    }

    @Property(tries = 300)
    void quotasAgreeWithTheModel(@ForAll("withQuotas") History history) {
        Host host = new Host(history)
                .watch(ModelWatcher::new)
                .watch(AuditWatcher::new)
                .watch(QuotaWatcher::new)
                .play();
        Reached.require(host, 15, Reached.WAITED_FOR_QUOTA, Reached.BACKFILL);
    }

    /** The model evicts nobody. */
    @Provide
    Arbitrary<History> withQuotas() {
        return new Histories()
                .placedByFirstFit()
                .policies("fcfs", "first-fit", "easy", "easy", "multi-queue", "sjf", "fair-share")
                .withQuotas()
                .neverPreemptible()
                .withFixedPriorities()
                .build();
    }

    /** The model compresses every job. */
    private static Host besideModel(History history) {
        return new Host(history.with(history.rules().compressingAll()))
                .watch(ModelWatcher::new)
                .watch(AuditWatcher::new)
                .play();
    }
}
