package org.slotwise.bench.workload.format;

import org.jspecify.annotations.Nullable;

/**
 * How to read a workload.
 *
 * @param format null to go by the file's name
 * @param defaultLimit the limit of jobs that have none, or null to use their run time
 * @param skipCancelled whether to leave out jobs that were cancelled before they ran
 * @param partition the only partition to keep, or null for all
 */
public record ReadOptions(
        @Nullable Format format,
        @Nullable Long defaultLimit,
        boolean skipCancelled,
        @Nullable String partition) {
    public static final ReadOptions DEFAULTS = new ReadOptions(null, null, false, null);

    public ReadOptions {
        if (defaultLimit != null && defaultLimit < 1) {
            throw new IllegalArgumentException("the default limit must be at least 1, not " + defaultLimit);
        }
    }
}
