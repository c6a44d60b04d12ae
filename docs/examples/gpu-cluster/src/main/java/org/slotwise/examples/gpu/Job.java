package org.slotwise.examples.gpu;

/**
 * What a user asks for.
 *
 * @param user the team and the user, as in {@code vision/ann}
 * @param gpusPerNode from 1 to 8
 * @param limit in seconds
 */
public record Job(long id, String user, int nodes, int gpusPerNode, long limit) {}
