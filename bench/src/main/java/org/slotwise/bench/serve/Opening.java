package org.slotwise.bench.serve;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.props.protocol.Message;

/** Makes a new scheduler from the fields of {@code open}. */
final class Opening {
    private Opening() {}

    /** Also tells in the reply what the scheduler is, and what a check may ask of it. */
    static Session open(Message request, @Nullable Policy fixedPolicy, Message reply) {
        String named = request.text("policy", "easy");
        Policy policy = fixedPolicy == null ? Policy.parse(named) : fixedPolicy;
        Map<String, Long> totals = request.amounts("pools");
        boolean unitIds = request.flag("unit_ids", false);
        long suspendTime = request.number("suspend_time", 0);
        long resumeTime = request.number("resume_time", 0);
        News news = new News(new Roster(), unitIds);
        Scheduler.Builder builder = Scheduler.builder()
                .policy(policy)
                .listener(news)
                .capacity(request.number("capacity"))
                .pools(totals.values().stream().mapToLong(Long::longValue).toArray())
                .unitIds(unitIds)
                .suspendTime(suspendTime)
                .resumeTime(resumeTime)
                .margin(request.number("margin", 0))
                .grace(request.number("grace", 1))
                .seed(request.number("seed", 0));
        request.requireAllRead();
        reply.with("policy", policy.settings())
                .with("contracts", Claims.contracts(fixedPolicy))
                .with("features", Claims.features(policy))
                .withUnless("suspend_time", suspendTime, 0L)
                .withUnless("resume_time", resumeTime, 0L);
        return new Session(builder.build(), new Pools(List.copyOf(totals.keySet())), news);
    }
}
