package org.slotwise.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.slotwise.Scheduler;
import org.slotwise.cloud.Decision.Booking;
import org.slotwise.cloud.Decision.Rejection;
import org.slotwise.job.Kind;
import org.slotwise.job.Request;

class MetaSchedulerTest {
    private static final int FAST = 0;
    private static final int CHEAP = 1;
    private static final List<Placement> VMS = List.of(vm("fast", "0.5", "2"), vm("cheap", "0.1", "1"));

    private final List<Long> started = new ArrayList<>();
    private MetaScheduler cloud = new MetaScheduler(VMS, Goal.COST, (job, tag) -> started.add(tag));

    @Test
    void goalCostQueuesOnTheCheapVmUntilADeadlineForbids() {
        assertBooked(cloud.submit(job(4, 100)), CHEAP, 0, 100, "40");
        assertBooked(cloud.submit(job(4, 100).deadline(200)), CHEAP, 100, 200, "40");
        assertBooked(cloud.submit(job(4, 101).deadline(300)), FAST, 0, 51, "102");
    }

    @Test
    void goalTimeTakesTheFastVmUntilABudgetForbids() {
        cloud = new MetaScheduler(VMS, Goal.TIME, (job, tag) -> {});
        assertBooked(cloud.submit(job(4, 100), new BigDecimal("99.99")), CHEAP, 0, 100, "40");
        assertBooked(cloud.submit(job(4, 100), new BigDecimal("100")), FAST, 0, 50, "100");
    }

    @Test
    void aCostOfExactlyTheBudgetIsWithinIt() {
        assertBooked(cloud.submit(job(3, 1), new BigDecimal("0.3")), CHEAP, 0, 1, "0.3");
    }

    @Test
    void aRejectionGivesTheBestFinishAndTheBestCost() {
        for (Kind kind : List.of(Kind.BEST_EFFORT, Kind.DEADLINE)) {
            for (long deadline : new long[] {10, 60}) {
                assertThat(cloud.submit(job(4, 100).kind(kind).deadline(deadline), new BigDecimal(50)))
                        .isEqualTo(new Rejection(50, Optional.of(new BigDecimal("40.0"))));
            }
        }
        assertThat(cloud.submit(job(5, 1))).isEqualTo(new Rejection(Scheduler.NEVER, Optional.empty()));
        assertThat(cloud.nextEvent()).isEqualTo(Scheduler.NEVER);
    }

    @Test
    void aReservationGoesWhereItsTimeIsFree() {
        cloud.submit(job(4, 100));
        assertBooked(cloud.submit(job(1, 20).kind(Kind.RESERVATION).earliest(50)), FAST, 50, 60, "5");
    }

    @Test
    void anEarlyFinishCountsInAQuoteOfTheSameTick() {
        Booking first = (Booking) cloud.submit(job(4, 100).tag(1));
        cloud.submit(job(4, 100).tag(2));
        cloud.dispatch();
        cloud.advanceTo(10);
        cloud.finish(first);
        assertBooked(cloud.submit(job(4, 100).tag(3)), CHEAP, 110, 210, "40");
        cloud.dispatch();
        assertThat(started).containsExactly(1L, 2L);
    }

    @Test
    void misuseIsRefused() {
        cloud = new MetaScheduler(VMS, Goal.COST, (job, tag) -> cloud.advanceTo(9));
        assertThatIllegalArgumentException().isThrownBy(() -> cloud.submit(new Request()));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cloud.submit(job(1, 1).need(1, 1)));
        assertThatIllegalArgumentException().isThrownBy(() -> cloud.advanceTo(-1));
        cloud.submit(job(1, 5));
        assertThatIllegalStateException().isThrownBy(cloud::dispatch);
        assertThat(cloud.nextEvent()).isEqualTo(5);
    }

    private static void assertBooked(Decision decision, int vm, long start, long finish, String cost) {
        assertThat(decision).isInstanceOfSatisfying(Booking.class, booking -> {
            assertThat(booking.vm()).isEqualTo(vm);
            assertThat(booking.start()).isEqualTo(start);
            assertThat(booking.finish()).isEqualTo(finish);
            assertThat(booking.cost()).isEqualByComparingTo(cost);
        });
    }

    private static Request job(long width, long limit) {
        return new Request().width(width).limit(limit);
    }

    private static Placement vm(String name, String price, String speed) {
        Datacenter datacenter = new Datacenter(name, new BigDecimal(price), new BigDecimal(speed));
        return new Placement(new Vm(name, 4), new Host(datacenter, name, 4));
    }
}
