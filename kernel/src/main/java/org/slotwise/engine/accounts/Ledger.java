package org.slotwise.engine.accounts;

import static org.slotwise.engine.jobs.JobTable.NONE;

import org.slotwise.engine.base.Rules;
import org.slotwise.util.Require;

/** The parts that keep accounts, which a scheduler makes only once it uses them. */
public final class Ledger {
    public final AccountTree tree = new AccountTree();
    public final FairTree fairTree = new FairTree(tree);
    public final Usage usage;
    public final Limits limits;
    public final Quotas quotas;

    /** The row whose opening made the default leaf. */
    private int founder = NONE;

    public Ledger(Charges charges, Rules rules, int pools, long now) {
        usage = new Usage(charges, tree, fairTree, rules, pools, now);
        limits = new Limits(charges, tree);
        quotas = new Quotas(tree, pools);
    }

    /** Returns the account with a path, and first adds what is missing of that. */
    public int add(String path) {
        int account = tree.checkPath(path);
        while (tree.path(account).length() < path.length()) {
            if (tree.isLeaf(account)) {
                fairTree.makeInner(account);
            }
            int end = path.indexOf('/', tree.path(account).length() + 1);
            account = tree.add(account, end < 0 ? path : path.substring(0, end));
            fairTree.addLast();
        }
        return account;
    }

    /** The leaf that a request names, or NONE if that is the default and does not exist yet. Throws if it is no leaf. */
    public int leafOf(int account) {
        int leaf = account < 0
                ? tree.indexOf(AccountTree.DEFAULT)
                : (int) Require.range(account, 0, tree.size() - 1, "the account");
        if (leaf != NONE && !tree.isLeaf(leaf)) {
            throw new IllegalArgumentException("the account '" + tree.path(leaf) + "' is not a leaf");
        }
        return leaf;
    }

    public void open(int row, int account) {
        int leaf = leafOf(account);
        founder = leaf == NONE ? row : founder == row ? NONE : founder;
        tree.open(row, leaf == NONE ? add(AccountTree.DEFAULT) : leaf);
    }

    public void close(int row) {
        tree.close(row);
    }

    /** Takes back the default leaf if a job that was not kept has made it, so that the job changes no rank. */
    public void discard(int row) {
        if (row == founder) {
            founder = NONE;
            fairTree.removeLast();
            tree.removeLast();
        }
    }
}
