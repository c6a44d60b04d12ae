/** Slotwise, a scheduling kernel. Start at {@link org.slotwise.Scheduler}. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("requires-automatic") // EJML and fastutil ship as automatic modules.
module org.slotwise {
    requires static org.jspecify;
    requires ejml.core;
    requires ejml.ddense;
    requires it.unimi.dsi.fastutil.core;

    exports org.slotwise;
    exports org.slotwise.ahp;
    exports org.slotwise.cloud;
    exports org.slotwise.job;
    exports org.slotwise.lottery;
    exports org.slotwise.profile;
}
