package org.slotwise.engine.plan;

/**
 * What an admission rule means for the leases that it has accepted.
 *
 * @param tightSlack the slack up to which a lease is placed whole and never moved; negative infinity for none
 * @param byAcceptance whether waiting leases are listed newest first, and not by deadline to be brought forward
 */
public record LeaseRules(boolean allowsPieces, double tightSlack, boolean byAcceptance, boolean bringsForward) {}
