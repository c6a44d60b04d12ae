package org.slotwise;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slotwise.ahp.Ahp;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Order;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.job.Admission;
import org.slotwise.job.Urgency;
import org.slotwise.util.Require;

/**
 * Decides in which order best-effort jobs start, how guaranteed jobs are admitted, and who may evict whom. Start from a
 * factory method such as {@link #easy}. Policies are immutable and cost O(1) to make. Each {@code with} method returns
 * a changed copy, and throws {@link IllegalArgumentException} if the value is out of range or the policy does not take
 * the setting. A setting goes with every policy unless its method says which it is for.
 *
 * <p>{@link #conservative} and {@link #slack} plan every job when it is submitted. All others keep a queue, and "EASY"
 * below means {@link #easy} with that queue in another order. Ties go to the job that was submitted first. Defaults
 * that are times assume that a tick is a second. Names such as first-fit and min-run are those of {@link #parse}.
 */
public final class Policy {
    private static final Map<String, Supplier<Policy>> NAMED = byName();

    private final String name;
    private final Rules rules;

    private Policy(String name, Rules rules) {
        this.name = name;
        this.rules = rules.checked();
    }

    /** First come, first served: no job starts before an earlier one that does not fit. */
    public static Policy fcfs() {
        return of("fcfs", Discipline.BLOCK, Order.RANK);
    }

    /** Starts every queued job that fits, with no queue reservation. Wide jobs can starve. */
    public static Policy firstFit() {
        return of("first-fit", Discipline.SKIP, Order.RANK);
    }

    /**
     * EASY backfilling, first come first served. The first queued job that does not fit gets a queue reservation at its
     * earliest possible start, and later jobs may start ahead of it only if they do not delay that. The default.
     */
    public static Policy easy() {
        return of("easy", Discipline.RESERVE, Order.RANK);
    }

    /**
     * Conservative backfilling: plans every job when it is submitted. That start is a promise: the job may start
     * sooner, never later.
     */
    public static Policy conservative() {
        return of("conservative", Discipline.PLAN, Order.RANK);
    }

    /**
     * As {@link #conservative}, but the promise is later than the planned start by a {@linkplain #withSlack slack}.
     * Within that, a new job may push others back if the total wait falls.
     */
    public static Policy slack() {
        return of("slack", Discipline.PLAN_WITH_SLACK, Order.RANK);
    }

    /**
     * EASY, smallest {@linkplain org.slotwise.job.Request#priority(int) priority} first, as if each priority had its
     * own queue.
     */
    public static Policy multiQueue() {
        return of("multi-queue", Discipline.RESERVE, Order.PRIORITY);
    }

    /** EASY, shortest limit first. */
    public static Policy sjf() {
        return of("sjf", Discipline.RESERVE, Order.SHORTEST);
    }

    /** EASY, longest limit first. */
    public static Policy ljf() {
        return of("ljf", Discipline.RESERVE, Order.LONGEST);
    }

    /** EASY, smallest area (width times limit) first. */
    public static Policy saf() {
        return of("saf", Discipline.RESERVE, Order.SMALLEST_AREA);
    }

    /**
     * EASY in "balanced spiral" order: the widest job goes last, and the others are dealt, widest first, to the front
     * and the back of the queue so that both halves are about equally wide. It is here for comparison with the
     * literature, which calls it IBA. A dispatch that can start a job is linear in the queue.
     */
    public static Policy iba() {
        return of("iba", Discipline.RESERVE, Order.SPIRAL);
    }

    /** {@link #ahp(double[][])} with weights of about 1 : 9 : 4 : 1, which suit batch sites. */
    public static Policy ahp() {
        return ahp(new double[][] {
            {1, 1 / 9.0, 1 / 4.0, 1}, {9, 1, 2, 9}, {4, 1 / 2.0, 1, 4}, {1, 1 / 9.0, 1 / 4.0, 1},
        });
    }

    /**
     * EASY, highest score first, with weights from the {@linkplain Ahp analytic hierarchy process}. The score is {@code
     * w1 * wait / S - w2 * width / capacity - w3 * limit / S - w4 * priority}, where S is the {@linkplain
     * #withTimeScale time scale}. Scores are compared as doubles, to about 15 digits of {@code now / S}.
     *
     * @param comparisons a 4 by 4 matrix over wait, width, limit and priority. Cell [i][j] says how many times more i
     *     matters than j, and the weights are its principal eigenvector
     */
    public static Policy ahp(double[][] comparisons) {
        Rules rules = new Rules(Discipline.RESERVE, Order.WEIGHTED, Map.of());
        return new Policy("ahp", rules.with(Setting.WEIGHTS, weightsOf(comparisons)));
    }

    /**
     * EASY in which a draw by {@linkplain org.slotwise.job.Request#tickets(long) tickets} picks the first job of the
     * queue, which stays first until it starts. The others backfill in order of submission. Each draw takes one ticket
     * from the winner and gives {@linkplain #withGain one more} to each loser.
     */
    public static Policy lottery() {
        return of("lottery", Discipline.RESERVE, Order.LOTTERY);
    }

    /**
     * EASY, highest score first. The score {@linkplain #withWeights weighs} how little the job's
     * {@linkplain Scheduler#accounts account} has used of its share, the job's wait, its width and its priority. It is
     * worked out when the job joins the queue, and again in each {@linkplain #withPeriod period}.
     */
    public static Policy fairShare() {
        return of("fair-share", Discipline.RESERVE, Order.FAIR_SHARE);
    }

    /** EASY in the host's own order: smallest {@linkplain org.slotwise.job.Request#key(long) key} first. */
    public static Policy hostOrder() {
        return of("host-order", Discipline.RESERVE, Order.HOST);
    }

    /** The policy with one of the {@link #names}, with its defaults. */
    public static Policy named(String name) {
        Supplier<Policy> policy = NAMED.get(name);
        if (policy == null) {
            throw new IllegalArgumentException("no policy is named '" + name + "': use one of " + names());
        }
        return policy.get();
    }

    /** The names that {@link #named} takes. They cover all policies but {@link #hostOrder}. */
    public static List<String> names() {
        return List.copyOf(NAMED.keySet());
    }

    /**
     * Gives a queue reservation to the first {@code jobs} queued jobs that do not fit; the default is 1, and
     * {@link Integer#MAX_VALUE} means all. For EASY in any order.
     */
    public Policy withDepth(int jobs) {
        return with(Setting.DEPTH, (long) jobs);
    }

    /**
     * Puts jobs that have waited {@code ticks} ahead of all others, so that none starves; by default there is no such
     * bound. For every policy that keeps a queue.
     */
    public Policy withMaxWait(long ticks) {
        return with(Setting.MAX_WAIT, ticks);
    }

    /**
     * When time is freed, moves planned jobs earlier in order of submission, which is what "rank" means here. The
     * default, in order of planned start, is faster. For conservative and slack.
     */
    public Policy withCompressionByRank() {
        return with(Setting.COMPRESS_BY_RANK, true);
    }

    /**
     * When time is freed, moves only the first {@code jobs} jobs by planned start earlier. That bounds the time of a
     * dispatch however long the plan is. Every promise still holds, but jobs wait somewhat longer. For conservative and
     * slack.
     */
    public Policy withCompressFirst(int jobs) {
        return with(Setting.COMPRESS_FIRST, (long) jobs);
    }

    /**
     * Sets how far a job of priority 0 may be pushed back; the default is 14,400. For a priority p above 0 that is
     * multiplied by 1 + p, and for one below 0 divided by 1 - p. A job's wait counts towards the total in inverse
     * proportion to its slack. For slack.
     */
    public Policy withSlack(long ticks) {
        return with(Setting.SLACK, ticks);
    }

    /** Sets S in the score of {@link #ahp(double[][])}; the default is 3,600. For ahp. */
    public Policy withTimeScale(long ticks) {
        return with(Setting.TIME_SCALE, ticks);
    }

    /** Sets the tickets that a lost draw or a suspension earns, up to 1,000,000; the default is 1. For lottery. */
    public Policy withGain(long tickets) {
        return with(Setting.GAIN, tickets);
    }

    /**
     * Gives each new job a random number of tickets from 1 to {@code most}, in place of those of its request. For
     * lottery.
     */
    public Policy withRandomTickets(long most) {
        return with(Setting.RANDOM_TICKETS, most);
    }

    /**
     * Sets the weights, each from 0 to 2^31 - 1, in the score {@code fair * rank / leaves + age * min(wait, maxAge) /
     * maxAge + size * width / capacity - priority * p}. There {@code rank} is the
     * {@linkplain org.slotwise.job.Accounts#rank rank} of the job's account, {@code leaves} the number of leaf
     * accounts, and {@code p} the job's priority. The defaults are 1,000,000, 1,000,000, 0 and 1. For fair-share.
     */
    public Policy withWeights(long fair, long age, long size, long priority) {
        return with(Setting.FAIR, fair)
                .with(Setting.AGE, age)
                .with(Setting.SIZE, size)
                .with(Setting.PRIORITY, priority);
    }

    /** Sets the wait at which a job has earned the whole weight of age; the default is 604,800. For fair-share. */
    public Policy withMaxAge(long ticks) {
        return with(Setting.MAX_AGE, ticks);
    }

    /** Sets how often usage decays and jobs are scored again; the default is 300. For fair-share. */
    public Policy withPeriod(long ticks) {
        return with(Setting.PERIOD, ticks);
    }

    /** Sets the time in which usage decays to half; the default is 604,800. For fair-share. */
    public Policy withHalfLife(long ticks) {
        return with(Setting.HALF_LIFE, ticks);
    }

    /** Sets how deadline jobs are placed; the default is {@link Admission#REPLAN}. */
    public Policy withAdmission(Admission admission) {
        return with(Setting.ADMISSION, admission);
    }

    /**
     * Under the admission rules SWAP, BACKFILL and AHP, a deadline job with {@code (deadline - earliest) / limit <=
     * bound} is never split into pieces, and never moved for another job. The default is 1.1. The other rules, the
     * default among them, ignore it. It has nothing to do with {@link #slack}.
     */
    public Policy withTightSlack(double bound) {
        return with(Setting.TIGHT_SLACK, bound);
    }

    /**
     * Bounds the search that moves accepted jobs to make room for a guaranteed one: it gives up after it has tried
     * {@code placements} placements of a job. The default is 20,000. All the searches of one repair together get twice
     * that.
     */
    public Policy withWorkLimit(int placements) {
        return with(Setting.WORK_LIMIT, (long) placements);
    }

    /**
     * Lets the admission of one job or workflow move at most {@code jobs} accepted deadline jobs; by default there is no bound.
     * What would need more is refused. Repairs, which keep guarantees that have been given, are not bounded.
     */
    public Policy withMaxMoves(int jobs) {
        return with(Setting.MAX_MOVES, (long) jobs);
    }

    /**
     * Orders the queue by {@code urgency}, and lets a job that does not fit evict best-effort jobs that are preemptible
     * and less urgent. For {@link #fcfs}, {@link #firstFit} and {@link #easy} itself; and with {@link Urgency#PRIORITY}
     * also for {@link #multiQueue} and {@link #fairShare}. Guaranteed jobs and quotas evict without it.
     */
    public Policy withPreemption(Urgency urgency) {
        return with(Setting.PREEMPT, urgency);
    }

    /**
     * Sets how long a job must have worked, since it last started or resumed, before it may be evicted for urgency or
     * for a quota. The default is 1, which is also the least.
     */
    public Policy withMinRun(long ticks) {
        return with(Setting.MIN_RUN, ticks);
    }

    /**
     * Protects a job that has run for more than {@code share} of its limit, from 0 to 1, from eviction by more urgent
     * jobs; the default is 0.8.
     */
    public Policy withCompletionThreshold(double share) {
        return with(Setting.THRESHOLD, share);
    }

    /**
     * Reads a policy from text: a name, then any settings as {@code key=value}, separated by white space, as in {@code
     * easy depth=3 max-wait=3600 admission=whole}. A key is the name of its {@code with} method in that style, and a
     * constant is its name in lower case. Some keys differ: {@code preempt} for {@link #withPreemption}, {@code
     * threshold} for {@link #withCompletionThreshold}, {@code compression=rank} for {@link #withCompressionByRank}, and
     * {@code fair}, {@code age}, {@code size} and {@code priority} for {@link #withWeights}. The ahp order takes a
     * {@code matrix}, with {@code ;} between rows and {@code ,} between cells, or four {@code weights} separated by
     * commas.
     *
     * @throws IllegalArgumentException with the cause, if the text is not a valid policy
     */
    public static Policy parse(String text) {
        return PolicyText.read(text);
    }

    /** The name and each setting that is not at its default, as text from which {@link #parse} makes this policy again. */
    public String settings() {
        return PolicyText.write(this);
    }

    /** The policy's name without its settings, such as {@code easy}. */
    public String name() {
        return name;
    }

    /** Two policies are equal if they have the same name and settings. */
    @Override
    @SuppressWarnings("exports") // Hosts need JSpecify only if they check nullness themselves.
    public boolean equals(@Nullable Object other) {
        return other instanceof Policy policy && name.equals(policy.name) && rules.equals(policy.rules);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, rules);
    }

    @Override
    public String toString() {
        return name;
    }

    /** The policy that has these rules. A discipline and an order tell its name. */
    static Policy of(Rules rules) {
        for (String name : names()) {
            Rules standard = named(name).rules;
            if (standard.discipline() == rules.discipline() && standard.order() == rules.order()) {
                return new Policy(name, rules);
            }
        }
        return new Policy(hostOrder().name, rules);
    }

    Rules rules() {
        return rules;
    }

    /** Returns a copy with {@code value}, which must be of the setting's type. */
    Policy with(Setting<?> setting, Object value) {
        Require.that(setting.goesWith(rules), name + " does not take the setting " + setting.key());
        setting.check(Objects.requireNonNull(value, setting.key()));
        return new Policy(name, rules.with(setting, value));
    }

    /** The weights that a matrix of comparisons gives, as {@link Setting#WEIGHTS} holds them. */
    static List<Double> weightsOf(double[][] comparisons) {
        return Arrays.stream(Ahp.of(comparisons).weights()).boxed().toList();
    }

    private static Policy of(String name, Discipline discipline, Order order) {
        return new Policy(name, new Rules(discipline, order, Map.of()));
    }

    private static Map<String, Supplier<Policy>> byName() {
        Map<String, Supplier<Policy>> named = new LinkedHashMap<>();
        named.put("fcfs", Policy::fcfs);
        named.put("first-fit", Policy::firstFit);
        named.put("easy", Policy::easy);
        named.put("conservative", Policy::conservative);
        named.put("slack", Policy::slack);
        named.put("multi-queue", Policy::multiQueue);
        named.put("sjf", Policy::sjf);
        named.put("ljf", Policy::ljf);
        named.put("saf", Policy::saf);
        named.put("iba", Policy::iba);
        named.put("ahp", Policy::ahp);
        named.put("lottery", Policy::lottery);
        named.put("fair-share", Policy::fairShare);
        return named;
    }
}
