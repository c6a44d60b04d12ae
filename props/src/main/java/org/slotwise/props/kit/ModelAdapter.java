package org.slotwise.props.kit;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.model.Model;

/** Lets the reference model be played like any other scheduler. */
final class ModelAdapter implements SchedulerAdapter {
    private final Model model;
    private final Map<String, JobSpec> jobs = new HashMap<>();

    ModelAdapter(Model model) {
        this.model = model;
    }

    @Override
    public boolean submit(long now, JobSpec job) {
        jobs.put(job.id(), job);
        return model.submit(now, job);
    }

    @Override
    public void finish(long now, String id) {
        model.remove(now, Objects.requireNonNull(jobs.get(id)));
    }

    @Override
    public void dispatch(long now, Orders orders) {
        model.dispatch(now).forEach(job -> orders.start(job.id()));
    }
}
