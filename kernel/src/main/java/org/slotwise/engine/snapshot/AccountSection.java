package org.slotwise.engine.snapshot;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.slotwise.engine.Engine;
import org.slotwise.engine.Wiring;
import org.slotwise.engine.accounts.Ledger;
import org.slotwise.engine.accounts.Limits;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.queue.FairShareOrder;
import org.slotwise.job.Accounts;
import org.slotwise.job.Score;
import org.slotwise.util.Require;

/** Writes and reads the section on accounts: first the accounts, then each job in step with the body, then the charges. */
final class AccountSection {
    private final Wiring parts;
    private final Accounts accounts;
    private final Ledger ledger;

    AccountSection(Engine engine) {
        parts = engine.parts;
        accounts = engine.accounts();
        ledger = parts.bookings.ledger();
    }

    void writeAccounts(VarintWriter out) {
        Arrays.stream(ledger.usage.save()).forEach(out::real);
        out.put(ledger.tree.size());
        for (int account = 1; account < ledger.tree.size(); account++) {
            out.text(ledger.tree.path(account));
        }
        for (int account = 0; account < ledger.tree.size(); account++) {
            out.put(ledger.fairTree.shares(account));
            out.real(ledger.fairTree.usage(account));
            out.put(ledger.limits.isLimited(account));
            for (int pool = Limits.JOBS; ledger.limits.isLimited(account) && pool < parts.bookings.pools(); pool++) {
                out.put(ledger.limits.limit(account, pool));
            }
        }
    }

    void readAccounts(VarintReader in) {
        ledger.usage.restore(
                in.real(),
                DoubleStream.generate(() -> in.amount("a weight"))
                        .limit(parts.bookings.pools())
                        .toArray());
        int count = in.count("the number of accounts");
        for (int account = 1; account < count; account++) {
            Require.that(ledger.add(in.text()) == account, "the accounts are out of order");
        }
        for (int account = 0; account < ledger.tree.size(); account++) {
            accounts.setShares(account, in.any());
            ledger.fairTree.restoreUsage(account, in.amount("a usage"));
            boolean limited = in.flag();
            for (int pool = Limits.JOBS; limited && pool < parts.bookings.pools(); pool++) {
                long limit = in.between(0, Limits.UNLIMITED, "a limit");
                // An account whose limits have all been lifted keeps one that is unlimited.
                if (limit < Limits.UNLIMITED
                        || (pool + 1 == parts.bookings.pools() && !ledger.limits.isLimited(account))) {
                    parts.bookings.limits().set(account, pool, limit, parts.bookings.now());
                }
            }
        }
    }

    void writeOwnUsage(Supplier<VarintWriter> section) {
        for (int account = 1; account < ledger.tree.size(); account++) {
            if (ledger.fairTree.ownUsage(account) > 0) {
                section.get().put(account);
                section.get().real(ledger.fairTree.ownUsage(account));
            }
        }
    }

    void readOwnUsage(VarintReader in) {
        while (in.hasMore()) {
            int account = in.intBetween(1, ledger.tree.size() - 1, "an account");
            Require.that(!ledger.tree.isLeaf(account), "a leaf has usage of an inner account");
            ledger.fairTree.restoreOwnUsage(account, in.amount("a usage"));
        }
    }

    void writeQuotas(Supplier<VarintWriter> section) {
        for (int account = ledger.tree.size() - 1; account >= 0; account--) {
            for (int pool = 0; pool < parts.bookings.pools(); pool++) {
                if (ledger.quotas.asSet(account, pool) != Accounts.NO_QUOTA) {
                    LongStream.of(account, pool, ledger.quotas.asSet(account, pool))
                            .forEach(section.get()::put);
                }
            }
        }
    }

    void readQuotas(VarintReader in) {
        while (in.hasMore()) {
            Require.that(!parts.rules.discipline().plans(), "the policy takes no quotas");
            accounts.setQuota(
                    in.intBetween(0, ledger.tree.size() - 1, "an account"),
                    in.intBetween(0, parts.bookings.pools() - 1, "a pool"),
                    in.any());
        }
    }

    void writeJob(int row, VarintWriter out) {
        out.put(ledger.tree.of(row));
        if (parts.jobs.stage(row) == Stage.QUEUED && parts.queue.order instanceof FairShareOrder order) {
            Score score = order.scoreOf(row);
            LongStream.of(score.fair(), score.age(), score.size()).forEach(out::put);
        }
    }

    int readAccountOfJob(VarintReader in) {
        return in.intBetween(0, ledger.tree.size() - 1, "an account");
    }

    /** Once the job is in its stage. */
    void readScore(int row, VarintReader in) {
        if (parts.jobs.stage(row) == Stage.QUEUED && parts.queue.order instanceof FairShareOrder order) {
            order.setScore(row, scorePart(in), scorePart(in), scorePart(in));
            parts.lifecycle.termsChanged(row);
        }
    }

    void writeCharges(VarintWriter out) {
        for (int leaf = 0; leaf < ledger.tree.size(); leaf++) {
            if (ledger.usage.isActive(leaf)) {
                out.put(leaf);
                out.real(ledger.usage.rate(leaf));
                out.real(ledger.usage.charge(leaf));
                out.put(ledger.usage.chargedUntil(leaf));
            }
        }
    }

    void readCharges(VarintReader in) {
        while (in.hasMore()) {
            ledger.usage.restore(
                    in.intBetween(1, ledger.tree.size() - 1, "a leaf"),
                    in.amount("a rate"),
                    in.amount("a charge"),
                    in.between(0, parts.bookings.now(), "the end of a charge"));
        }
    }

    private static int scorePart(VarintReader in) {
        return in.intBetween(0, Integer.MAX_VALUE, "a part of a score");
    }
}
