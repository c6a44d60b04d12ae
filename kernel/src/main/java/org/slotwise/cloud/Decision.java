package org.slotwise.cloud;

import java.math.BigDecimal;
import java.util.Optional;

/** The meta-scheduler's answer to a submission. */
public sealed interface Decision {
    /**
     * The job is accepted. A best-effort job may run sooner than quoted, never later. A deadline job may move either
     * way within its window.
     *
     * @param vm the index of its VM in the meta-scheduler's list
     * @param job its handle in that VM's scheduler, as the listener gets it
     * @param start the quoted start
     * @param finish the quoted finish, if it runs to its limit
     * @param cost what it costs, however soon it ends
     */
    record Booking(int vm, long job, long start, long finish, BigDecimal cost) implements Decision {}

    /**
     * No VM can run the job within both its deadline and its budget. The two figures may come from different VMs.
     *
     * @param bestFinish the soonest finish on offer, or {@code Long.MAX_VALUE} if there is none
     * @param bestCost the lowest cost on offer; empty if no VM has enough cores
     */
    record Rejection(long bestFinish, Optional<BigDecimal> bestCost) implements Decision {}
}
