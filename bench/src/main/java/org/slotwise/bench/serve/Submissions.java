package org.slotwise.bench.serve;

import org.slotwise.props.protocol.BadMessageException;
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
    private static final String DEFAULT_ACCOUNT = "default";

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
            charge(job, request);
            long handle = scheduler.submit(request);
            if (answer(handle != Scheduler.REJECTED, reply)) {
                news.roster.add(job.id(), handle);
                news.promised(handle);
            }
        };
    }

    Call quote(Message message) {
        JobSpec job = Codec.readJob(message, message.text("id", ""), scheduler.now());
        requireKnownAccount(job);
        Request request = requestOf(job, message);
        return reply -> answer(scheduler.quote(request), reply);
    }

    /** Makes the job's account if it is new, once a quote has shown that the request is no misuse. */
    private void charge(JobSpec job, Request request) {
        if (hasNewAccount(job)) {
            scheduler.quote(request);
            request.account(scheduler.accounts().add(job.account()));
        }
    }

    private void requireKnownAccount(JobSpec job) {
        if (hasNewAccount(job)) {
            throw new BadMessageException("there is no account " + BadMessageException.quote(job.account()) + ", and a quote makes none");
        }
    }

    private boolean hasNewAccount(JobSpec job) {
        return !job.account().equals(DEFAULT_ACCOUNT) && scheduler.accounts().indexOf(job.account()) < 0;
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
        if (!job.account().equals(DEFAULT_ACCOUNT)) {
            request.account(scheduler.accounts().indexOf(job.account()));
        }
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
