package org.slotwise.props.kernel;

import static org.slotwise.props.kernel.Host.check;

import java.util.BitSet;
import java.util.List;

/** Nothing starts on units that are held or gone. */
final class CapacityWatcher implements Watcher {
    private final Host host;

    CapacityWatcher(Host host) {
        this.host = host;
    }

    @Override
    public void gotUnits(Job job) {
        List<Job> others = host.jobs.stream()
                .filter(other -> other != job && other.holdsUnits(host.now))
                .toList();
        BitSet held = new BitSet();
        others.forEach(other -> held.or(other.lastPiece().units));
        BitSet goneAndIdle = (BitSet) host.outages.unitsDown.clone();
        goneAndIdle.andNot(held);
        for (int pool = 0; pool <= host.site.furtherPools(); pool++) {
            if (!host.site.liesOnNodes(pool)) {
                long down = host.outages.down(pool, host.now) + (pool == 0 ? goneAndIdle.cardinality() : 0);
                checkPool(job, pool, others, down);
            }
        }
        if (host.site.unitIds()) {
            held.or(goneAndIdle);
            checkIds(job, job.lastPiece().units, held);
        }
    }

    private void checkPool(Job job, int pool, List<Job> others, long down) {
        long free = host.site.size(pool)
                - down
                - others.stream().mapToLong(other -> other.terms.need(pool)).sum();
        long need = job.terms.need(pool);
        check(need == 0 || need <= free, () -> job + " takes " + need + " of pool " + pool + " with " + free + " free");
        host.reach(Reached.START_DURING_OUTAGE, down > 0);
    }

    private void checkIds(Job job, BitSet units, BitSet taken) {
        check(!units.intersects(taken), () -> job + " gets " + units + " while " + taken + " are held or gone");
        check(
                units.cardinality() == job.terms.width() && units.length() <= host.site.capacity(),
                () -> job + " of width " + job.terms.width() + " gets " + units);
        host.reach(Reached.SCATTERED_UNITS, units.length() - units.nextSetBit(0) > units.cardinality());
    }
}
