package org.slotwise.props.kit;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Group;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.job.Kind;
import org.slotwise.job.Listener;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;
import org.slotwise.props.audit.JobSpec;

/** Slotwise under its own kit. Unlike the hosts of the kernel's properties, this one dispatches in every tick. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group must be an inner class.
class SlotwiseContractsTest {
    @Group
    class Fcfs implements FcfsContract {
        @Override
        public SchedulerAdapter newScheduler(long capacity) {
            return new Adapter(Scheduler.builder().capacity(capacity).policy(Policy.fcfs()));
        }
    }

    @Group
    class Easy implements EasyContract, PromiseContract, DeadlineContract {
        @Override
        public SchedulerAdapter newScheduler(long capacity) {
            return new Adapter(Scheduler.builder().capacity(capacity).policy(Policy.easy()));
        }
    }

    @Group
    class Conservative implements ConservativeContract, PromiseContract {
        @Override
        public SchedulerAdapter newScheduler(long capacity) {
            return new Adapter(Scheduler.builder().capacity(capacity).policy(Policy.conservative()));
        }
    }

    @Group
    class ByRankWithOverheads implements ConservativeContract, DeadlineContract {
        @Override
        public SchedulerAdapter newScheduler(long capacity) {
            return new Adapter(Scheduler.builder()
                    .capacity(capacity)
                    .policy(Policy.conservative().withCompressionByRank())
                    .suspendTime(suspendTime())
                    .resumeTime(resumeTime()));
        }

        @Override
        public boolean compressesByRank() {
            return true;
        }

        @Override
        public long suspendTime() {
            return 2;
        }

        @Override
        public long resumeTime() {
            return 1;
        }
    }

    private static final class Adapter implements SchedulerAdapter, Listener {
        private final Scheduler scheduler;
        private final Map<String, Long> handles = new HashMap<>();
        private Orders orders;

        Adapter(Scheduler.Builder builder) {
            scheduler = builder.unitIds(true).listener(this).build();
        }

        @Override
        public boolean submit(long now, JobSpec job) {
            scheduler.advanceTo(now);
            long handle = scheduler.submit(new Request()
                    .tag(Long.parseLong(job.id()))
                    .width(job.width())
                    .limit(job.limit())
                    .earliest(job.earliest())
                    .deadline(job.deadline())
                    .kind(Kind.valueOf(job.kind().name()))
                    .preemption(Preemption.valueOf(job.preemption().name())));
            handles.put(job.id(), handle);
            return handle != Scheduler.REJECTED;
        }

        @Override
        public void finish(long now, String id) {
            scheduler.advanceTo(now);
            scheduler.finish(handles.get(id));
        }

        @Override
        public void dispatch(long now, Orders taker) {
            orders = taker;
            scheduler.advanceTo(now);
            scheduler.dispatch();
        }

        /** Among best-effort jobs in submission order an estimate never gets later, so it can stand as a promise. */
        @Override
        public long promisedStart(String id) {
            return scheduler.plannedStart(handles.get(id));
        }

        @Override
        public void onStart(long job, long tag) {
            IntStream.Builder ranges = IntStream.builder();
            scheduler.units(job, (first, count) -> ranges.add((int) first).add((int) (first + count - 1)));
            orders.start(Long.toString(tag), ranges.build().toArray());
        }

        @Override
        public void onResume(long job, long tag) {
            onStart(job, tag);
        }

        @Override
        public void onSuspend(long job, long tag) {
            orders.suspend(Long.toString(tag));
        }

        @Override
        public void onCancel(long job, long tag) {
            orders.cancel(Long.toString(tag));
        }
    }
}
