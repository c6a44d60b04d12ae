package org.slotwise.props.kit;

import static net.jqwik.api.Arbitraries.integers;
import static net.jqwik.api.Combinators.combine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ArbitrarySupplier;
import net.jqwik.api.RandomDistribution;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.JobSpec.Kind;
import org.slotwise.props.audit.JobSpec.Preemption;

/** Generates small, crowded workloads. No job's values depend on another's, so shrinking can drop any of them. */
final class Workloads {
    static final String SEED = "1995";

    private static final int MOST_UNITS = 8;
    private static final int MOST_JOBS = 20;
    private static final int LAST_SUBMISSION = 24;
    private static final int LONGEST_LIMIT = 12;
    private static final Terms PLAIN = new Terms(Kind.BEST_EFFORT, Preemption.NONE, 0, 0);

    private Workloads() {}

    /** Best-effort jobs, half of which end before their limit. */
    static final class Batch implements ArbitrarySupplier<Workload> {
        @Override
        public Arbitrary<Workload> get() {
            return workloads(Arbitraries.just(PLAIN));
        }
    }

    /** Deadline jobs among best-effort ones, with earliest times and every kind of preemption. */
    static final class Leases implements ArbitrarySupplier<Workload> {
        @Override
        public Arbitrary<Workload> get() {
            Arbitrary<Kind> kinds = Arbitraries.of(Kind.BEST_EFFORT, Kind.DEADLINE);
            return workloads(combine(kinds, Arbitraries.of(Preemption.class), upTo(8), upTo(2 * LONGEST_LIMIT))
                    .as(Terms::new));
        }
    }

    private record Terms(Kind kind, Preemption preemption, int delay, int slack) {}

    private record Draft(int submit, int width, int limit, int unused, Terms terms) {
        JobSpec toJob(String id, int capacity) {
            long earliest = (long) submit + terms.delay;
            return JobSpec.builder(id, submit, 1L + width % capacity, limit)
                    .runtime(Math.max(1, limit - unused))
                    .earliest(earliest)
                    .deadline(terms.kind == Kind.DEADLINE ? earliest + limit + terms.slack : JobSpec.NEVER)
                    .kind(terms.kind)
                    .preemption(terms.preemption)
                    .build();
        }
    }

    private static Arbitrary<Workload> workloads(Arbitrary<Terms> terms) {
        Arbitrary<Integer> unused = upTo(LONGEST_LIMIT).map(ticks -> Math.max(0, ticks - LONGEST_LIMIT / 2));
        Arbitrary<List<Draft>> drafts = combine(
                        upTo(LAST_SUBMISSION), upTo(MOST_UNITS - 1), between(1, LONGEST_LIMIT), unused, terms)
                .as(Draft::new)
                .list()
                .ofSize(MOST_JOBS);
        // The choice of jobs comes first so that it shrinks first. A plain list shrinks its elements before it drops
        // inner ones, and then needs many tiny jobs where one large job would have shown the fault.
        Arbitrary<List<Boolean>> kept =
                Arbitraries.of(false, true, true, true).list().ofSize(MOST_JOBS);
        return combine(between(1, MOST_JOBS), kept, drafts, between(1, MOST_UNITS))
                .as((count, keep, all, capacity) -> workload(
                        IntStream.range(0, count)
                                .filter(keep::get)
                                .mapToObj(all::get)
                                .toList(),
                        capacity))
                .withoutEdgeCases();
    }

    private static Workload workload(List<Draft> drafts, int capacity) {
        List<JobSpec> jobs = new ArrayList<>();
        for (Draft draft :
                drafts.stream().sorted(Comparator.comparingInt(Draft::submit)).toList()) {
            jobs.add(draft.toJob(Integer.toString(jobs.size() + 1), capacity));
        }
        return new Workload(capacity, jobs);
    }

    private static Arbitrary<Integer> upTo(int most) {
        return between(0, most);
    }

    private static Arbitrary<Integer> between(int least, int most) {
        return integers().between(least, most).withDistribution(RandomDistribution.uniform());
    }
}
