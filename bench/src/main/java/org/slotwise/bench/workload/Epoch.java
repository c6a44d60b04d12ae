package org.slotwise.bench.workload;

/**
 * Where tick 0 of a log lies in the calendar.
 *
 * @param second since 1970
 * @param zoned false if the log's dates name no zone, and were therefore read as if in UTC
 */
public record Epoch(long second, boolean zoned) {}
