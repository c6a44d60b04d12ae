package org.slotwise.props.kit;

import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ArbitrarySupplier;
import net.jqwik.api.Shrinkable;

/** Gives a property one workload for each of its tries. jqwik seeds and counts them; the kit shrinks them itself. */
final class Workloads implements ArbitrarySupplier<Workload> {
    static final String SEED = "1995";

    @Override
    public Arbitrary<Workload> get() {
        AtomicInteger made = new AtomicInteger();
        return Arbitraries.fromGeneratorWithSize(tries -> random ->
                Shrinkable.unshrinkable(new Workload(random.nextLong(), made.getAndIncrement() % tries, tries)));
    }
}
