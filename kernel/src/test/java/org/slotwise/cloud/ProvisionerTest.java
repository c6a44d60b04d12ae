package org.slotwise.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProvisionerTest {
    private static final Datacenter CHEAP = new Datacenter("cheap", BigDecimal.ONE, BigDecimal.ONE);
    private static final Datacenter DEAR = new Datacenter("dear", BigDecimal.TEN, BigDecimal.ONE);
    private static final List<Host> TWO_OF_FOUR = List.of(new Host(CHEAP, "a", 4), new Host(CHEAP, "b", 4));

    @Test
    void leastUsedFailsTheThirdVmOfTheTwoLevelPaper() {
        Provisioning result = Provisioner.LEAST_USED.place(TWO_OF_FOUR, vms(1, 1, 4, 2));
        assertThat(result.unplaced()).containsExactly(new Vm("vm3", 4));
        assertThat(hostNames(result)).containsExactly("a", "b", "a");
    }

    @Test
    void bestFitPlacesAllFourVmsOfTheTwoLevelPaper() {
        Provisioning result = Provisioner.BEST_FIT.place(TWO_OF_FOUR, vms(1, 1, 4, 2));
        assertThat(result.unplaced()).isEmpty();
        assertThat(hostNames(result)).containsExactly("b", "b", "a", "b");
    }

    @Test
    void vmsSpillOverIntoTheDearerDatacenter() {
        List<Host> hosts = List.of(new Host(DEAR, "dear", 4), new Host(CHEAP, "cheap", 8));
        for (Provisioner provisioner : Provisioner.values()) {
            assertThat(hostNames(provisioner.place(hosts, vms(4, 4, 4)))).containsExactly("cheap", "cheap", "dear");
        }
    }

    @Test
    void withoutHostsEveryVmIsReported() {
        assertThat(Provisioner.BEST_FIT.place(List.of(), vms(1, 2)).unplaced()).isEqualTo(vms(1, 2));
    }

    @Test
    void workIsDividedExactlyAndRoundedUp() {
        Datacenter slow = new Datacenter("slow", BigDecimal.ONE, new BigDecimal("0.7"));
        assertThat(slow.ticksFor(21)).isEqualTo(30); // As doubles, 21 / 0.7 is just above 30.
        assertThat(slow.ticksFor(22)).isEqualTo(32);
        assertThat(slow.ticksFor(Long.MAX_VALUE - 1)).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void senselessValuesAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Vm("v", 0));
        assertThatIllegalArgumentException().isThrownBy(() -> new Host(CHEAP, "h", 0));
        assertThatIllegalArgumentException().isThrownBy(() -> new Datacenter("d", BigDecimal.ONE, BigDecimal.ZERO));
        assertThatIllegalArgumentException().isThrownBy(() -> new Datacenter("d", new BigDecimal(-1), BigDecimal.ONE));
    }

    private static List<Vm> vms(int... cores) {
        return IntStream.range(0, cores.length)
                .mapToObj(i -> new Vm("vm" + (i + 1), cores[i]))
                .toList();
    }

    private static List<String> hostNames(Provisioning result) {
        return result.placed().stream()
                .map(placement -> placement.host().name())
                .toList();
    }
}
