package org.slotwise.bench.loads;

import java.util.IntSummaryStatistics;
import org.slotwise.job.Accounts;
import org.slotwise.job.Request;

/** Four teams with unequal shares and a limit on units, each of four users with a limit on running jobs. */
public final class AccountSite implements Site {
    private static final int TEAMS = 4;
    private static final int USERS_OF_A_TEAM = 4;
    private static final int UNITS_OF_A_TEAM = JobStream.CAPACITY / 2;
    private static final int JOBS_OF_A_USER = 2;
    private static final int JOBS_CHECKED = 200;

    private final int idle;
    private final int[] users = new int[TEAMS * USERS_OF_A_TEAM];

    /** The teams also have this many users between them who never submit. */
    public AccountSite(int idle) {
        this.idle = idle;
    }

    @Override
    public void open(CountingHost host) {
        Accounts accounts = host.scheduler.accounts();
        for (int team = 0; team < TEAMS; team++) {
            int account = accounts.add("team" + team);
            accounts.setShares(account, 1 + team);
            accounts.limit(account, 0, UNITS_OF_A_TEAM);
        }
        for (int user = 0; user < users.length; user++) {
            users[user] = accounts.add("team" + user % TEAMS + "/user" + user);
            accounts.limitJobs(users[user], JOBS_OF_A_USER);
        }
        for (int user = 0; user < idle; user++) {
            accounts.add("team" + user % TEAMS + "/idle" + user);
        }
    }

    @Override
    public void addTerms(Request request, JobStream stream, CountingHost host) {
        request.account(users[stream.next(users.length)]);
    }

    /** Runs the load on and counts at each step, so that the host needs no counts by account while it is timed. */
    @Override
    public void check(SteadyLoad load) {
        long mostJobs = 0;
        for (int step = 0; step < JOBS_CHECKED; step++) {
            load.turnOver(1);
            long[] units = new long[TEAMS];
            for (int user = 0; user < users.length; user++) {
                IntSummaryStatistics widths =
                        load.host.runningWidths(users[user]).summaryStatistics();
                mostJobs = Math.max(mostJobs, widths.getCount());
                units[user % TEAMS] += widths.getSum();
                Checks.that(units[user % TEAMS] <= UNITS_OF_A_TEAM, "a team holds more units than its limit");
            }
        }
        Checks.same("the most jobs that one user ran at once", mostJobs, JOBS_OF_A_USER);
    }
}
