package org.slotwise.props.kernel;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slotwise.job.Accounts;
import org.slotwise.props.audit.AccountLimit;

/**
 * The accounts that a site begins with. The tree is always the same, and an account's number is its place in it.
 *
 * @param shares of each account; empty if the site has no accounts
 */
record Tenants(List<Integer> shares, List<Cap> caps) {
    static final Tenants NONE = new Tenants(List.of(), List.of());
    static final List<String> TREE = List.of("", "a", "a/x", "a/y", "b", "c", "c/v", "c/w");
    static final List<Integer> LEAVES = List.of(2, 3, 4, 6, 7);

    /** @param pool -1 for jobs, 0 for units */
    record Cap(int account, int pool, int percent) {
        AccountLimit on(Site site) {
            int limited = Math.min(pool, site.furtherPools());
            String resource = limited < 0 ? AccountLimit.JOBS : limited == 0 ? AccountLimit.UNITS : "pool " + limited;
            return new AccountLimit(
                    TREE.get(account), resource, 1 + percent * (limited < 0 ? 3 : site.size(limited)) / 100);
        }
    }

    boolean exist() {
        return !shares.isEmpty();
    }

    /** Of two limits on the same thing, the later holds. */
    List<AccountLimit> limits(Site site) {
        Map<String, AccountLimit> limits = new LinkedHashMap<>();
        caps.stream().map(cap -> cap.on(site)).forEach(limit -> limits.put(subjectOf(limit), limit));
        return List.copyOf(limits.values());
    }

    void install(Accounts accounts, Site site) {
        for (int account = 1; account < TREE.size(); account++) {
            accounts.setShares(accounts.add(TREE.get(account)), shares.get(account));
        }
        limits(site).forEach(limit -> set(accounts, limit));
    }

    static void set(Accounts accounts, AccountLimit limit) {
        int account = accounts.indexOf(limit.account());
        switch (limit.resource()) {
            case AccountLimit.JOBS -> accounts.limitJobs(account, limit.most());
            case AccountLimit.UNITS -> accounts.limit(account, 0, limit.most());
            default -> accounts.limit(account, limit.resource().equals("pool 1") ? 1 : 2, limit.most());
        }
    }

    static String subjectOf(AccountLimit limit) {
        return limit.resource() + " of " + limit.account();
    }
}
