package org.slotwise.job;

/** What lets a waiting best-effort job evict a running one. */
public enum Urgency {
    /** Nothing: best-effort jobs never evict each other. The default. */
    NONE,
    /** An earlier deadline. A job with no deadline is the least urgent. */
    DEADLINE,
    /** A smaller priority. */
    PRIORITY
}
