package org.slotwise.props.kit;

import org.slotwise.props.kit.PlainScheduler.Fault;
import org.slotwise.props.kit.PlainScheduler.Style;

/** Test classes as a user of the kit writes them, over a scheduler with whichever fault is planted. */
final class Suspects {
    static Fault planted = Fault.NONE;

    private Suspects() {}

    static class Fcfs implements FcfsContract {
        @Override
        public SchedulerAdapter newScheduler(long capacity) {
            return new PlainScheduler(capacity, Style.FCFS, planted);
        }
    }

    static class Easy implements EasyContract, PromiseContract {
        @Override
        public SchedulerAdapter newScheduler(long capacity) {
            return new PlainScheduler(capacity, Style.EASY, planted);
        }
    }

    static class Conservative implements ConservativeContract, PromiseContract, DeadlineContract {
        @Override
        public SchedulerAdapter newScheduler(long capacity) {
            return new PlainScheduler(capacity, Style.CONSERVATIVE, planted);
        }
    }
}
