package org.slotwise.props.kernel;

import static org.slotwise.props.kernel.Host.check;
import static org.slotwise.props.model.TickTable.end;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.slotwise.job.Request;
import org.slotwise.props.kernel.History.Member;
import org.slotwise.props.kernel.History.Plan;
import org.slotwise.props.kernel.History.Ties;

/** Submits a deadline job together with the members that its plan hangs on it. */
final class Workflows {
    private static final int TAGS_APART = 10_000;

    private final Host host;

    Workflows(Host host) {
        this.host = host;
    }

    /** From less than the members take one after the other, to well over that. */
    long deadlineOf(Job first) {
        long lengths = first.plan.shape().length()
                + first.plan.ties().members().stream()
                        .mapToLong(member -> member.shape().length())
                        .sum();
        return end(first.terms.earliest(), lengths * (12 + first.plan.terms().slack()) / 15);
    }

    /** The call lists the members backwards, since their order must not matter. */
    void submit(Job first, long deadline) {
        List<Job> members = membersOf(first);
        members.forEach(member -> member.terms.deadline(deadline));
        List<Job> inCall = new ArrayList<>(members);
        Collections.reverse(inCall);
        for (Job member : members.subList(1, members.size())) {
            member.after.forEach(other -> member.terms.afterMember(inCall.indexOf(other)));
            member.afterAny.forEach(other -> member.terms.afterAnyMember(inCall.indexOf(other)));
        }
        host.jobs.addAll(inCall);
        boolean accepted = call(inCall);
        host.reached.add(accepted ? Reached.ACCEPTED_WORKFLOW : Reached.REJECTED_WORKFLOW);
        if (accepted) {
            host.transcript.decided(first + " accepted");
            members.forEach(member -> new Changes(host, member).schedule());
        } else {
            host.transcript.note("-> REJECTED");
            host.refused.add(first.toString());
        }
        host.tell(watcher -> watcher.enteredAll(members));
    }

    private boolean call(List<Job> members) {
        List<Request> requests = members.stream().map(member -> member.terms).toList();
        host.tell(Watcher::beforeDecision);
        host.tell(watcher -> watcher.submittingAll(requests));
        String text = members.stream()
                .map(member -> member + ": " + member.describeTerms())
                .collect(Collectors.joining("; ", "submitAll(", ")"));
        host.call(text, () -> {
            long[] handles = new long[members.size()];
            if (host.scheduler.submitAll(requests, handles)) {
                for (int i = 0; i < handles.length; i++) {
                    members.get(i).handle = handles[i];
                }
                check(members.stream().allMatch(Job::accepted), () -> "only a part is accepted");
            }
        });
        return members.get(0).accepted();
    }

    private List<Job> membersOf(Job first) {
        List<Job> members = new ArrayList<>(List.of(first));
        Plan plan = first.plan;
        for (Member member : plan.ties().members()) {
            Plan own = new Plan(
                    plan.at(),
                    member.shape(),
                    plan.terms(),
                    plan.arrival(),
                    members.size() == 2 ? plan.changes() : List.of(),
                    member.placing(),
                    plan.leaf(),
                    Ties.NONE);
            Job job = new Job(first.tag + TAGS_APART * members.size(), own, host.site, host.now);
            job.terms.preemption(member.preemption());
            member.edges().forEach(edge -> job.runAfter(edge.in(members), edge.any()));
            members.add(job);
        }
        members.forEach(member -> member.workflow = first.toString());
        return members;
    }
}
