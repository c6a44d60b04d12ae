package org.slotwise.bench.workload.slurm;

import static org.slotwise.bench.input.InputException.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slotwise.bench.input.Limits;
import org.slotwise.bench.input.Row;
import org.slotwise.bench.input.Source;
import org.slotwise.bench.workload.AccountTree;

/**
 * Turns Slurm's associations into paths. Slurm's root is the tree's own. With a share of {@code parent}, an account hands
 * its children to the account above it. Users with that share all get 0, which ties them as Slurm does.
 */
final class Associations {
    static final String ROOT = "root";

    private record Association(long line, String parent, String name, AccountTree.Entry terms, boolean usesParent) {}

    private final Source source;
    private final Set<String> ignored;
    private final Map<String, Association> accounts = new LinkedHashMap<>();
    private final Map<String, Association> users = new LinkedHashMap<>();

    /** Adds to the set the names of what it cannot model. */
    Associations(Source source, Set<String> ignored) {
        this.source = source;
        this.ignored = ignored;
    }

    void addAccount(Row row, String name, String parent, AccountTree.Entry terms, boolean usesParent) {
        checkSize(row);
        Association first = accounts.putIfAbsent(name, new Association(row.line(), parent, name, terms, usesParent));
        if (first != null) {
            throw row.error("account " + quote(name) + " is already listed on line " + first.line());
        }
    }

    /** A user may have a row for each partition. The first stands for all. */
    void addUser(Row row, String account, String name, AccountTree.Entry terms, boolean usesParent) {
        checkSize(row);
        if (users.putIfAbsent(account + "/" + name, new Association(row.line(), account, name, terms, usesParent))
                != null) {
            ignored.add("a user's further rows in one account");
        }
    }

    /** An account with no users of its own usually holds other accounts. */
    boolean seemsToLackParents() {
        Set<String> withUsers = new HashSet<>(Set.of(ROOT));
        users.values().forEach(user -> withUsers.add(user.parent()));
        return !users.isEmpty()
                && accounts.values().stream()
                        .allMatch(account -> account.parent().equals(ROOT))
                && !withUsers.containsAll(accounts.keySet());
    }

    AccountTree build() {
        List<AccountTree.Entry> entries = new ArrayList<>();
        Map<String, String> paths = new HashMap<>(Map.of(ROOT, ""));
        Set<String> taken = new HashSet<>();
        for (Association account : accounts.values()) {
            String path = pathOf(account.name(), account.line());
            paths.put(account.name(), path);
            if (!account.name().equals(ROOT) && !account.usesParent()) {
                entries.add(at(path, account));
                taken.add(path);
            } else if (account.terms().hasLimits()) {
                ignored.add("limits of " + (account.usesParent() ? "accounts whose share is parent" : ROOT));
            }
        }
        Map<String, Boolean> usersTie = new HashMap<>();
        users.forEach((name, user) -> {
            String above = pathOf(user.parent(), user.line());
            String path = AccountTree.tidy(above + "/" + user.name());
            if (!taken.add(path)) {
                path += " (" + user.parent() + ")"; // An account beside it, or a user handed up, has its name.
            }
            paths.put(name, path);
            entries.add(at(path, user));
            if (usersTie.computeIfAbsent(above, first -> user.usesParent()) != user.usesParent()) {
                ignored.add("a share of parent beside users with shares of their own");
            }
        });
        return new AccountTree(entries, paths);
    }

    private void checkSize(Row row) {
        if (accounts.size() + users.size() == Limits.ACCOUNTS) {
            throw row.error("the file holds more than the limit of " + Limits.ACCOUNTS + " accounts");
        }
    }

    /** An account that is named but not listed lies below root. */
    private String pathOf(String account, long line) {
        List<String> names = new ArrayList<>();
        String name = account;
        for (int depth = 0; !name.equals(ROOT); depth++) {
            if (depth == Limits.NESTING) {
                throw source.error(
                        line, "account " + quote(account) + " lies below itself, or over " + Limits.NESTING + " deep");
            }
            Association listed = accounts.get(name);
            if (listed == null || !listed.usesParent()) {
                names.add(0, name);
            }
            name = listed == null ? ROOT : listed.parent();
        }
        return String.join("/", names);
    }

    private static AccountTree.Entry at(String path, Association association) {
        AccountTree.Entry terms = association.terms();
        return new AccountTree.Entry(path, terms.shares(), terms.maxJobs(), terms.maxUnits(), terms.maxOfPool());
    }
}
