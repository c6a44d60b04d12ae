import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.kit.FcfsContract;
import org.slotwise.props.kit.SchedulerAdapter;

class MyFcfsTest implements FcfsContract {
    @Override
    public SchedulerAdapter newScheduler(long capacity) {
        return new SchedulerAdapter() {
            final Queue<JobSpec> queue = new ArrayDeque<>();
            final Map<String, Long> widths = new HashMap<>();
            long free = capacity;

            @Override
            public boolean submit(long now, JobSpec job) {
                return queue.add(job);
            }

            @Override
            public void finish(long now, String id) {
                free += widths.remove(id);
            }

            @Override
            public void dispatch(long now, Orders orders) {
                while (!queue.isEmpty() && queue.peek().width() <= free) {
                    JobSpec job = queue.remove();
                    free -= job.width();
                    widths.put(job.id(), job.width());
                    orders.start(job.id());
                }
            }
        };
    }
}
