package org.slotwise.bench.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.bench.replay.Setup;
import org.slotwise.job.Admission;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * Turns names of policies into setups. A name may bring settings of its own, as in {@code "saf --max-wait 1d"}; a
 * setting given to the command goes to every policy that takes it, and must suit at least one.
 */
@SuppressWarnings("NullAway.Init")
final class PolicyOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the lottery and replan. Default: 0.")
    private long seed;

    /** Gives a command an option for each {@link Setting}. */
    static final class WithSettings implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec spec) {
            for (Setting setting : Setting.values()) {
                spec.addOption(OptionSpec.builder(setting.flag())
                        .type(String.class)
                        .paramLabel(setting.valueLabel)
                        .description(setting.description)
                        .build());
            }
            return spec;
        }
    }

    /** One setup for each entry, all with the default admission. */
    List<Setup> setups(List<String> entries) {
        List<Draft> drafts = entries.stream().map(Draft::new).toList();
        for (Setting setting : Setting.values()) {
            String shared = command.findOption(setting.flag()).getValue();
            List<String> refusals = new ArrayList<>();
            for (Draft draft : drafts) {
                draft.take(setting, shared, refusals);
            }
            if (refusals.size() == drafts.size()) {
                throw new UsageException(String.join("; ", new LinkedHashSet<>(refusals)));
            }
        }
        return drafts.stream()
                .map(draft -> new Setup(draft.label(), draft.policy, Admission.REPLAN, seed, draft.headAfter()))
                .toList();
    }

    /** The setup with another admission rule, which its label then names. */
    static Setup admitting(Setup setup, Admission rule) {
        return new Setup(
                setup.label() + " --admission " + Setting.spell(rule),
                setup.policy().withAdmission(rule),
                rule,
                setup.seed(),
                setup.headAfter());
    }

    /** A policy while it gathers its settings. */
    private static final class Draft {
        private final Map<Setting, String> settings = new EnumMap<>(Setting.class);
        private Policy policy;

        Draft(String entry) {
            List<String> words = List.of(entry.strip().split("[\\s=]+", -1));
            try {
                policy = Policy.named(words.get(0).toLowerCase(Locale.ROOT));
            } catch (IllegalArgumentException e) {
                throw new UsageException("--policy: " + e.getMessage(), e);
            }
            for (int i = 1; i < words.size(); i += 2) {
                Setting setting = settingOf(words.get(i), entry);
                if (i + 1 == words.size() || settings.put(setting, words.get(i + 1)) != null) {
                    throw new UsageException("--policy '" + entry + "': " + setting.flag() + " needs one value");
                }
            }
        }

        /** The entry's own value must suit the policy; the command's is only offered. */
        void take(Setting setting, @Nullable String shared, List<String> refusals) {
            String own = settings.get(setting);
            if (own != null) {
                policy = setting.apply(policy, own);
            } else if (shared != null) {
                try {
                    policy = setting.apply(policy, shared);
                    settings.put(setting, shared);
                } catch (UsageException e) {
                    refusals.add(e.getMessage());
                }
            }
        }

        String label() {
            StringBuilder label = new StringBuilder(policy.name());
            settings.forEach((setting, value) -> label.append(" " + setting.flag() + " " + value));
            return label.toString();
        }

        long headAfter() {
            if (settings.containsKey(Setting.PREEMPT)) {
                return Scheduler.NEVER;
            }
            String maxWait = settings.get(Setting.MAX_WAIT);
            if (policy.name().equals("easy")) {
                return 0;
            }
            return maxWait == null ? Scheduler.NEVER : Setting.ticks(maxWait);
        }

        private static Setting settingOf(String flag, String entry) {
            return Arrays.stream(Setting.values())
                    .filter(setting -> setting.flag().equals(flag))
                    .findFirst()
                    .orElseThrow(() ->
                            new UsageException("--policy '" + entry + "': '" + flag + "' is no setting of a policy"));
        }
    }
}
