package org.slotwise.examples.cloudsim;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.cloudsimplus.cloudlets.Cloudlet;
import org.cloudsimplus.cloudlets.CloudletExecution;
import org.cloudsimplus.core.CloudSimTag;
import org.cloudsimplus.schedulers.MipsShare;
import org.cloudsimplus.schedulers.cloudlet.CloudletSchedulerAbstract;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.job.Request;

/**
 * A space-shared cloudlet scheduler in which a Slotwise policy decides what starts. A tick is one simulated second, a
 * unit is a PE, and a cloudlet's limit is its length over the VM's MIPS. A cloudlet wider than the VM fails.
 */
@SuppressWarnings("serial") // The superclass is Serializable in name only.
public final class SlotwiseCloudletScheduler extends CloudletSchedulerAbstract {
    private record Job(long handle, CloudletExecution execution) {}

    private final Scheduler scheduler;
    private final Request request = new Request();
    private final Map<Long, Job> jobsByCloudletId = new HashMap<>();

    /** Creates the scheduler for one VM of {@code pes} processing elements. */
    public SlotwiseCloudletScheduler(long pes, Policy policy) {
        scheduler = Scheduler.builder()
                .capacity(pes)
                .policy(policy)
                .listener(this::start)
                .build();
    }

    @Override
    public double updateProcessing(double currentTime, MipsShare mipsShare) {
        scheduler.advanceTo((long) currentTime);
        double delay = super.updateProcessing(currentTime, mipsShare);
        // All of a tick's finishes come before its dispatch, and the simulator spreads them over the second.
        if (secondsToNextFinish() < scheduler.now() + 1 - currentTime) {
            return delay;
        }
        scheduler.dispatch();
        // The simulator wakes for no waiting cloudlet, and its delay leaves out those that have just started.
        long next = scheduler.nextEvent();
        double untilNext = next == Scheduler.NEVER ? Double.MAX_VALUE : next - scheduler.now();
        return Math.min(delay, Math.min(untilNext, secondsToNextFinish()));
    }

    @Override
    protected double cloudletSubmitInternal(CloudletExecution execution, double fileTransferTime) {
        execution.setFileTransferTime(fileTransferTime);
        enter(execution);
        return 0;
    }

    @Override
    public double cloudletResume(Cloudlet cloudlet) {
        findCloudletInList(cloudlet, getCloudletPausedList()).ifPresent(execution -> {
            getCloudletPausedList().remove(execution);
            enter(execution);
        });
        return 0;
    }

    @Override
    public boolean cloudletPause(Cloudlet cloudlet) {
        // The superclass would drop the work done since the last update.
        findCloudletInList(cloudlet, getCloudletExecList())
                .ifPresent(execution -> updateCloudletProcessing(execution, clock()));
        withdraw(cloudlet);
        return super.cloudletPause(cloudlet);
    }

    @Override
    public Cloudlet cloudletCancel(Cloudlet cloudlet) {
        withdraw(cloudlet);
        return super.cloudletCancel(cloudlet);
    }

    @Override
    public Cloudlet cloudletFail(Cloudlet cloudlet) {
        withdraw(cloudlet);
        return super.cloudletFail(cloudlet);
    }

    @Override
    protected void cloudletFinish(CloudletExecution execution) {
        super.cloudletFinish(execution);
        Job job = jobsByCloudletId.remove(execution.getId());
        if (job != null) {
            scheduler.finish(job.handle());
        }
    }

    /** The superclass would start waiting cloudlets before it removes finished ones, so it may start none. */
    @Override
    protected boolean canExecuteCloudletInternal(CloudletExecution execution) {
        return false;
    }

    private void enter(CloudletExecution execution) {
        scheduler.advanceTo((long) clock());
        long handle = scheduler.submit(request.clear()
                .width(execution.getPesNumber())
                .limit(limitOf(execution))
                .priority(-execution.getCloudlet().getPriority()) // There, larger is more urgent.
                .tag(execution.getId()));
        if (handle == Scheduler.REJECTED) {
            execution.setStatus(Cloudlet.Status.FAILED);
            getCloudletFailedList().add(execution);
            return;
        }
        jobsByCloudletId.put(execution.getId(), new Job(handle, execution));
        addCloudletToWaitingList(execution);
        requestUpdate();
    }

    private void start(long handle, long cloudletId) {
        addWaitingCloudletToExecList(
                Objects.requireNonNull(jobsByCloudletId.get(cloudletId)).execution());
    }

    private void withdraw(Cloudlet cloudlet) {
        Job job = jobsByCloudletId.remove(cloudlet.getId());
        if (job != null) {
            scheduler.advanceTo((long) clock());
            scheduler.cancel(job.handle());
            requestUpdate();
        }
    }

    /** The datacenter drops an update that comes sooner than its least time between events. */
    private void requestUpdate() {
        double delay = getVm().getSimulation().getMinTimeBetweenEvents() + 0.01;
        getVm().getHost().getDatacenter().schedule(delay, CloudSimTag.VM_UPDATE_CLOUDLET_PROCESSING);
    }

    private double clock() {
        return getVm().getSimulation().clock();
    }

    private long limitOf(CloudletExecution execution) {
        if (execution.getCloudletLength() < 0) {
            return Request.UNLIMITED;
        }
        return Math.max(1, (long) Math.ceil(execution.getFileTransferTime() + secondsLeft(execution)));
    }

    private double secondsToNextFinish() {
        return getCloudletExecList().stream()
                .mapToDouble(this::secondsLeft)
                .min()
                .orElse(Double.MAX_VALUE);
    }

    private double secondsLeft(CloudletExecution execution) {
        return execution.getRemainingCloudletLength() / getVm().getMips();
    }
}
