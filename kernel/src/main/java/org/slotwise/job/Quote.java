package org.slotwise.job;

/**
 * What a request would get if it were submitted now. Times that are unknown are {@code Long.MAX_VALUE}.
 *
 * @param accepted false if it would be rejected
 * @param start its first start
 * @param finish its finish, if it runs to its limit
 */
public record Quote(boolean accepted, long start, long finish) {}
