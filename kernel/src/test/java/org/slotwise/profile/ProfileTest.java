package org.slotwise.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.slotwise.profile.Profile.NEVER;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileTest {
    private final Profile profile = new Profile(10);
    private long state = 42;

    @ParameterizedTest
    @CsvSource({
        "1000, false, 326176046",
        "1000, true, 458856156",
        "10000, false, 36321244450",
        "10000, true, 50708031842",
        "100000, false, 3666343968446",
        "100000, true, 5280061792425"
    })
    void fillGivesTheKnownSumOfStarts(int jobs, boolean anyWidth, long expected) {
        Profile machine = new Profile(4096);
        long sum = 0;
        for (int job = 0; job < jobs; job++) {
            long width = 1L << (next() % 11);
            width += anyWidth ? next() % width : 0;
            long duration = 60 + next() % 36000;
            long start = machine.earliestFit(0, width, duration);
            machine.book(start, start + duration, width);
            sum += start;
        }
        assertThat(sum).isEqualTo(expected);
    }

    @Test
    void refusalsNameTheirCauseAndChangeNothing() {
        profile.book(5, 10, 8);
        assertThatIllegalStateException()
                .isThrownBy(() -> profile.book(0, 6, 3))
                .withMessage("cannot book 3 units over [0, 6): only 2 are free");
        assertThatIllegalStateException()
                .isThrownBy(() -> profile.release(5, 11, 1))
                .withMessageContaining("above the capacity of 10");
        assertThatIllegalStateException().isThrownBy(() -> profile.book(0, 1, Long.MAX_VALUE));
        assertThatIllegalStateException().isThrownBy(() -> profile.overbook(0, 1, Long.MAX_VALUE));
        assertThatIllegalStateException().isThrownBy(() -> profile.release(5, 6, Long.MAX_VALUE));
        assertThat(profile.breakpoints()).isEqualTo(3);
        assertThat(profile.freeAt(0)).isEqualTo(10);
        assertThat(profile.freeAt(5)).isEqualTo(2);
    }

    @Test
    void rejectsMeaninglessArguments() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Profile(0));
        assertThatIllegalArgumentException().isThrownBy(() -> new Profile(1L << 31));
        assertThatIllegalArgumentException().isThrownBy(() -> profile.book(-1, 5, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> profile.book(5, 4, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> profile.release(0, 4, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> profile.earliestFit(0, 1, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> profile.forgetBefore(NEVER));
    }

    @Test
    void emptyAndForgottenIntervalsChangeNothing() {
        profile.forgetBefore(100);
        profile.book(200, 200, 99);
        profile.book(0, 100, 99);
        profile.release(0, 100, 99);
        assertThat(profile.breakpoints()).isEqualTo(1);
        assertThat(profile.earliestFit(0, 10, 0)).isEqualTo(100);
    }

    @Test
    void widthAboveTheCapacityNeverFits() {
        assertThat(profile.earliestFit(0, 11, 1)).isEqualTo(NEVER);
        assertThat(profile.firstShortage(7, Long.MAX_VALUE)).isEqualTo(7);
        assertThat(profile.freeSince(7, Long.MAX_VALUE)).isEqualTo(7);
    }

    @Test
    void setStepsMergesEqualNeighboursAndRefusesBadStepsUnchanged() {
        profile.setSteps(new long[] {0, 5, 9, 12}, new long[] {3, 3, -2, 10}, 4);
        assertThatIllegalArgumentException().isThrownBy(() -> profile.setSteps(new long[] {1}, new long[] {3}, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> profile.setSteps(new long[] {0}, new long[] {11}, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> profile.setSteps(new long[2], new long[2], 2));
        assertThatIllegalArgumentException().isThrownBy(() -> profile.getSteps(new long[2], new long[3]));
        long[] ticks = new long[3];
        long[] free = new long[3];
        assertThat(profile.getSteps(ticks, free)).isEqualTo(3);
        assertThat(ticks).containsExactly(0, 9, 12);
        assertThat(free).containsExactly(3, -2, 10);
    }

    private long next() {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return state >>> 33;
    }
}
