package org.slotwise.props.audit;

/**
 * The most that the running jobs of an account and of all accounts beneath it may hold at once.
 *
 * @param account a path such as {@code physics/u1}; the empty path is the root
 * @param resource {@link #JOBS}, {@link #UNITS} or the name of a pool
 * @param most the limit, at least 0
 */
public record AccountLimit(String account, String resource, long most) {
    /** The resource of which every job holds 1. */
    public static final String JOBS = "jobs";

    /** The resource of which a job holds its width. */
    public static final String UNITS = "units";

    /**
     * Checks the limit.
     *
     * @param account a path
     * @param resource what is limited
     * @param most the limit
     * @throws IllegalArgumentException if it is negative
     */
    public AccountLimit {
        JobSpec.atLeast(0, most, "a limit");
    }

    /**
     * Tells what a running job counts towards this limit. O(length of the path).
     *
     * @param job any job
     * @return the amount, which is 0 for a job of another account
     */
    public long heldBy(JobSpec job) {
        String path = job.account();
        boolean beneath = path.startsWith(account)
                && (account.isEmpty() || path.length() == account.length() || path.charAt(account.length()) == '/');
        if (!beneath) {
            return 0;
        }
        return switch (resource) {
            case JOBS -> 1;
            case UNITS -> job.width();
            default -> job.demands().getOrDefault(resource, 0L);
        };
    }
}
