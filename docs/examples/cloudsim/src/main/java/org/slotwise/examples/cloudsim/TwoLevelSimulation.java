package org.slotwise.examples.cloudsim;

import ch.qos.logback.classic.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cloudsimplus.brokers.DatacenterBroker;
import org.cloudsimplus.brokers.DatacenterBrokerSimple;
import org.cloudsimplus.cloudlets.Cloudlet;
import org.cloudsimplus.cloudlets.CloudletSimple;
import org.cloudsimplus.core.CloudSimPlus;
import org.cloudsimplus.datacenters.Datacenter;
import org.cloudsimplus.datacenters.DatacenterSimple;
import org.cloudsimplus.hosts.HostSimple;
import org.cloudsimplus.resources.Pe;
import org.cloudsimplus.resources.PeSimple;
import org.cloudsimplus.util.Log;
import org.cloudsimplus.vms.Vm;
import org.cloudsimplus.vms.VmSimple;
import org.slotwise.Policy;

/** One VM of four PEs, and the eight cloudlets of the two-level scheduling paper by Sheeja and others. */
public final class TwoLevelSimulation {
    private static final int PES = 4;
    private static final int MIPS = 1000;

    private final CloudSimPlus simulation = new CloudSimPlus();
    private final Datacenter datacenter;
    private final Vm vm = new VmSimple(MIPS, PES);
    private final List<Cloudlet> cloudlets = new ArrayList<>();

    TwoLevelSimulation(Policy policy) {
        Log.setLevel(Level.ERROR);
        List<Pe> pes = Stream.<Pe>generate(() -> new PeSimple(MIPS)).limit(PES).toList();
        datacenter = new DatacenterSimple(simulation, List.of(new HostSimple(16_384, 10_000, 1_000_000, pes)));
        vm.setCloudletScheduler(new SlotwiseCloudletScheduler(PES, policy));
    }

    /** Prints when each cloudlet ran, under the policy that the argument names or else under conservative. */
    public static void main(String[] args) {
        for (Cloudlet cloudlet : runPaper(args.length == 0 ? Policy.conservative() : Policy.named(args[0]))) {
            System.out.printf(
                    "cloudlet %d on %d PEs: %7.2f to %7.2f s%n",
                    cloudlet.getId(), cloudlet.getPesNumber(), cloudlet.getStartTime(), cloudlet.getFinishTime());
        }
    }

    static List<Cloudlet> runPaper(Policy policy) {
        int[] widths = {2, 3, 2, 1, 2, 4, 2, 2};
        int[] seconds = {800, 800, 1200, 400, 2000, 400, 1200, 800};
        TwoLevelSimulation paper = new TwoLevelSimulation(policy);
        for (int i = 0; i < widths.length; i++) {
            paper.add(40 * i, widths[i], seconds[i]);
        }
        return paper.run();
    }

    Cloudlet add(int submitAt, int pes, int seconds) {
        Cloudlet cloudlet = new CloudletSimple((long) seconds * MIPS, pes);
        cloudlet.setId(cloudlets.size());
        cloudlet.setSubmissionDelay(submitAt);
        cloudlets.add(cloudlet);
        return cloudlet;
    }

    /** Sends the datacenter one of the simulator's commands for a cloudlet, at a given second. */
    void command(int second, int tag, Cloudlet cloudlet) {
        simulation.addOnSimulationStartListener(start -> datacenter.schedule(second - start.getTime(), tag, cloudlet));
    }

    List<Cloudlet> run() {
        DatacenterBroker broker = new DatacenterBrokerSimple(simulation);
        broker.submitVm(vm);
        broker.submitCloudletList(cloudlets);
        simulation.start();
        return cloudlets;
    }
}
