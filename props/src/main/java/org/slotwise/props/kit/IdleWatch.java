package org.slotwise.props.kit;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.MachineSpec;
import org.slotwise.props.model.Slot;
import org.slotwise.props.model.TickTable;

/** Finds jobs that a dispatch left waiting although they fit beside the running ones. */
final class IdleWatch {
    private IdleWatch() {}

    static List<String> jobsLeftWaiting(Simulation host, Predicate<JobSpec> mustStart) {
        List<JobSpec> suspects = host.readyJobs().stream().filter(mustStart).toList();
        if (suspects.isEmpty()) {
            return List.of();
        }
        MachineSpec machine = host.trial.machine();
        TickTable table = new TickTable(machine);
        for (Run run : host.liveJobs()) {
            if (run.running) {
                table.book(new Slot(
                        run.job,
                        host.now,
                        NEVER,
                        chunksByNode(run, machine.nodes().size())));
            }
        }
        return suspects.stream()
                .filter(job -> table.fitAt(job, host.now).isPresent())
                .map(job -> "at " + host.now + ": job " + job.id() + " fits in what is idle but is left waiting")
                .toList();
    }

    /** A node that the machine lacks is left to the audit. */
    private static List<Integer> chunksByNode(Run run, int nodes) {
        List<Integer> chunks = new ArrayList<>(Collections.nCopies(nodes, 0));
        for (int i = 0; i + 1 < run.nodes.length; i += 2) {
            if (run.nodes[i] >= 0 && run.nodes[i] < nodes) {
                chunks.set(run.nodes[i], run.nodes[i + 1]);
            }
        }
        return chunks;
    }
}
