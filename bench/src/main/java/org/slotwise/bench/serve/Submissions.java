package org.slotwise.bench.serve;

import org.slotwise.props.audit.JobSpec.Place;
import org.slotwise.Scheduler;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;
import org.slotwise.job.Quote;
import org.slotwise.job.Refusal;
import org.slotwise.job.Request;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.protocol.Codec;
import org.slotwise.props.protocol.Message;

/** The requests that describe new jobs. */
final class Submissions {
    private final Scheduler scheduler;
    private final Pools pools;
    private final News news;

    Submissions(Scheduler scheduler, Pools pools, News news) {
        this.scheduler = scheduler;
        this.pools = pools;
        this.news = news;
    }

    Call submit(Message message) {
        JobSpec job = Codec.readJob(message, news.roster.requireFree(message.text("id")), scheduler.now());
        Request request = requestOf(job, message);
        return reply -> {
            long handle = scheduler.submit(request);
            if (answer(handle != Scheduler.REJECTED, reply)) {
                news.roster.add(job.id(), handle);
                news.promised(handle);
            }
        };
    }

    Call quote(Message message) {
        Request request = requestOf(Codec.readJob(message, message.text("id", ""), scheduler.now()), message);
        return reply -> answer(scheduler.quote(request), reply);
    }

    private Request requestOf(JobSpec job, Message message) {
        Request request = new Request()
                .width(job.width())
                .limit(job.limit())
                .earliest(job.earliest())
                .deadline(job.deadline())
                .priority(job.priority())
                .chunks(job.chunks())
                .spread(job.place().contains(Place.SPREAD))
                .exclusive(job.place().contains(Place.EXCLUSIVE))
                .together(job.place().contains(Place.TOGETHER))
                .where(message.text("where", ""))
                .tickets(message.number("tickets", 1))
                .kind(Kind.valueOf(job.kind().name()))
                .preemption(Preemption.valueOf(job.preemption().name()));
        job.demands().forEach((pool, amount) -> request.need(pools.indexOfFurther(pool), amount));
        return request;
    }

    private void answer(Quote quote, Message reply) {
        if (answer(quote.accepted(), reply)) {
            reply.with("start", quote.start()).with("finish", quote.finish());
        }
    }

    private boolean answer(boolean accepted, Message reply) {
        reply.with("accepted", accepted);
        if (!accepted) {
            Refusal refusal = scheduler.refusal();
            reply.with("reason", refusal.reason())
                    .with("message", refusal.toString())
                    .with("earliest_finish", refusal.earliestFinish());
        }
        return accepted;
    }
}
