/** The verification kit: an auditor of schedules, and jqwik contracts that any scheduler can inherit. */
module org.slotwise.props {
    requires static org.jspecify;
    requires com.google.gson;
    requires transitive net.jqwik.api;

    exports org.slotwise.props.audit;
    exports org.slotwise.props.kit;

    // jqwik makes the workload generators by reflection.
    opens org.slotwise.props.kit;
}
