package org.slotwise.bench.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slotwise.bench.baseline.FlatProfile;
import org.slotwise.bench.loads.Bookings;
import org.slotwise.bench.loads.JobStream;
import org.slotwise.bench.loads.JobStream.Widths;

class CompressBenchmarkTest {
    @ParameterizedTest
    @CsvSource({"POWERS, 326176046, 256973789", "ANY, 458856156, 345730327"})
    void flatArraysGiveTheKnownSums(Widths widths, long afterFill, long afterCompression) {
        CompressBenchmark.OnFlat plan = new CompressBenchmark.OnFlat();
        plan.jobs = new Bookings(new JobStream(widths), 1000);
        FlatProfile flat = plan.jobs.fill(new FlatProfile(JobStream.CAPACITY));
        assertThat(plan.jobs.sumOfStarts()).isEqualTo(afterFill);
        plan.compress(flat);
        assertThat(Arrays.stream(plan.survivingStarts()).sum()).isEqualTo(afterCompression);
    }
}
