package org.slotwise.examples.cloudsim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.cloudsimplus.cloudlets.Cloudlet;
import org.cloudsimplus.core.CloudSimTag;
import org.junit.jupiter.api.Test;
import org.slotwise.Policy;

class SlotwiseCloudletSchedulerTest {
    private final TwoLevelSimulation simulation = new TwoLevelSimulation(Policy.conservative());

    @Test
    void conservativeGivesThePapersCaseItsStarts() {
        assertStarts(TwoLevelSimulation.runPaper(Policy.conservative()), 0, 800, 1600, 120, 1600, 3600, 4000, 2800);
    }

    @Test
    void firstFitGivesThePapersTable() {
        assertStarts(TwoLevelSimulation.runPaper(Policy.firstFit()), 0, 3280, 80, 800, 1200, 4080, 1280, 2480);
    }

    @Test
    void aCloudletWiderThanTheVmBlocksNothing() {
        Cloudlet wide = simulation.add(0, 5, 100);
        Cloudlet next = simulation.add(10, 4, 100);
        simulation.run();
        assertThat(wide.isFinished()).isFalse();
        assertStarts(List.of(next), 10);
    }

    @Test
    void cancellingBringsTheNextCloudletForward() {
        Cloudlet first = simulation.add(0, 4, 1000);
        Cloudlet next = simulation.add(10, 4, 100);
        simulation.command(300, CloudSimTag.CLOUDLET_CANCEL, first);
        simulation.run();
        assertThat(first.getStatus()).isEqualTo(Cloudlet.Status.CANCELED);
        assertStarts(List.of(next), 300);
    }

    @Test
    void aPausedCloudletGivesWayAndQueuesAgainWhenResumed() {
        Cloudlet first = simulation.add(0, 4, 1000);
        Cloudlet next = simulation.add(10, 4, 100);
        simulation.command(300, CloudSimTag.CLOUDLET_PAUSE, first);
        simulation.command(350, CloudSimTag.CLOUDLET_RESUME, first);
        simulation.run();
        assertStarts(List.of(next), 300);
        assertThat(first.getFinishTime()).isBetween(1100.0, 1101.0);
    }

    /** The simulator delivers each event about 0.11 s late, and that adds up along a chain of cloudlets. */
    private static void assertStarts(List<Cloudlet> cloudlets, double... seconds) {
        assertThat(cloudlets).hasSize(seconds.length).allMatch(Cloudlet::isFinished);
        for (int i = 0; i < seconds.length; i++) {
            assertThat(cloudlets.get(i).getStartTime()).as("start %d", i).isBetween(seconds[i], seconds[i] + 1);
        }
    }
}
