package org.slotwise.props.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;
import org.slotwise.props.kit.PlainScheduler.Fault;

/** Runs the inherited contracts through the jqwik engine, with its default settings, as a user's build would. */
class PlantedFaultsTest {
    @AfterEach
    void mendTheScheduler() {
        Suspects.planted = Fault.NONE;
    }

    @ParameterizedTest
    @CsvSource({"Fcfs, 2", "Easy, 3", "Conservative, 4"})
    void theSchedulerPassesWithoutAFault(String suspect, int properties) {
        Events events = run(selectClass(className(suspect)));
        events.assertStatistics(count -> count.failed(0).succeeded(properties));
    }

    @ParameterizedTest
    @CsvSource({
        "OVERBOOKS_BY_ONE_UNIT,         Fcfs,         keepsWithinCapacity,         overbooked",
        "IGNORES_LAST_TICK_OF_FIT,      Conservative, keepsWithinCapacity,         overbooked",
        "SHARES_A_UNIT_ID,              Easy,         keepsWithinCapacity,         unit-shared",
        "STARTS_A_JOB_TWICE,            Easy,         keepsWithinCapacity,         is started but runs",
        "WANTS_A_SPARE_UNIT,            Fcfs,         agreesWithFcfsModel,         should start at",
        "PASSES_A_BLOCKED_JOB,          Fcfs,         agreesWithFcfsModel,         should start at",
        "BACKFILL_DELAYS_HEAD,          Easy,         keepsPromises,               promise-broken",
        "BACKFILL_DELAYS_HEAD,          Easy,         agreesWithEasyModel,         should start at",
        "RESERVES_FOR_TWO_HEADS,        Easy,         agreesWithEasyModel,         should start at",
        "NEVER_COMPRESSES,              Conservative, agreesWithConservativeModel, should start at",
        "REBUILDS_PLAN_IN_RANK_ORDER,   Conservative, keepsPromises,               promise-broken",
        "ALLOWS_ONE_TICK_PAST_DEADLINE, Conservative, missesNoDeadline,            deadline-missed",
        "LOSES_WORK_ON_RESUME,          Conservative, missesNoDeadline,            work-lost",
        "SUSPENDS_ANY_LEASE,            Conservative, missesNoDeadline,            split",
        "IGNORES_EARLIEST_TIME,         Conservative, missesNoDeadline,            early-start",
    })
    void aFaultIsCaughtAndShrunkToAFewJobs(Fault fault, String suspect, String property, String symptom) {
        String message = failure(fault, suspect, property);
        assertThat(message)
                .contains(symptom)
                .containsPattern("slotwise replay failure.csv --capacity [1-8]( --policy [a-z]+)?\n");
        List<String> csv = message.substring(message.indexOf("id,submit,width,limit"))
                .lines()
                .toList();
        assertThat(csv).hasSizeBetween(2, 1 + 6);
        assertThat(csv)
                .allSatisfy(row ->
                        assertThat(row.split(",", -1)).hasSameSizeAs(csv.get(0).split(",", -1)));
    }

    @ParameterizedTest
    @CsvSource({
        "PROMISES_NOTHING,    keepsPromises,    a waiting job has a promise",
        "REJECTS_EVERY_LEASE, missesNoDeadline, a deadline job is accepted",
    })
    void aSchedulerCannotPassByGuaranteeingNothing(Fault fault, String property, String neverReached) {
        assertThat(failure(fault, "Conservative", property)).contains(neverReached);
    }

    private static String failure(Fault fault, String suspect, String property) {
        Suspects.planted = fault;
        Events events = run(selectMethod(className(suspect), property, Workload.class));
        events.assertStatistics(count -> count.failed(1).succeeded(0));
        TestExecutionResult result = events.failed().list().get(0).getRequiredPayload(TestExecutionResult.class);
        return result.getThrowable().orElseThrow().getMessage();
    }

    private static String className(String suspect) {
        return Suspects.class.getName() + "$" + suspect;
    }

    private static Events run(DiscoverySelector selector) {
        return EngineTestKit.engine("jqwik")
                .configurationParameter("jqwik.database", "")
                .configurationParameter("jqwik.reporting.usejunitplatform", "true")
                .selectors(selector)
                .execute()
                .testEvents();
    }
}
