package org.slotwise.props.kit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.model.Model;
import org.slotwise.props.model.Prerequisites;

/** Lets the reference model be played like any other scheduler. It tells when jobs start, and not where. */
final class ModelAdapter implements SchedulerAdapter {
    private final Model model;
    private final Prerequisites prerequisites = new Prerequisites();
    private final Map<String, JobSpec> jobs = new HashMap<>();

    ModelAdapter(Model model) {
        this.model = model;
    }

    @Override
    public boolean submit(long now, JobSpec job) {
        boolean accepted = model.submit(now, job);
        if (accepted) {
            jobs.put(job.id(), job);
            prerequisites.add(job);
        }
        return accepted;
    }

    @Override
    public void finish(long now, String id) {
        remove(now, job(id));
    }

    @Override
    public void cancelledByHost(long now, String id) {
        List<JobSpec> dependents = prerequisites.lostWith(job(id));
        remove(now, job(id));
        dependents.forEach(job -> remove(now, job));
    }

    @Override
    public void dispatch(long now, Orders orders) {
        model.dispatch(now).forEach(job -> orders.start(job.id()));
    }

    @Override
    public long nextDispatch(long now) {
        return model.nextEvent(now);
    }

    private void remove(long now, JobSpec job) {
        model.remove(now, job);
        prerequisites.end(now, job);
    }

    private JobSpec job(String id) {
        return Objects.requireNonNull(jobs.get(id));
    }
}
