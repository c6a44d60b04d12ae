package org.slotwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.TestHost.job;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slotwise.job.Node;

class PackTest {
    @Test
    void aReservationLeavesTheNodeThatIsFreeNow() {
        TestHost host =
                new TestHost(0, Policy.easy(), builder -> builder.nodes(List.of(Node.of("n0", 4), Node.of("n1", 4))));
        host.submit('A', job(2, 100).where("n0"));
        host.submit('B', job(4, 100).where("n1"));
        host.submit('C', job(4, 100));
        host.submit('D', job(2, 500));
        assertThat(host.runToEnd()).containsExactly("start A 0", "start B 0", "start D 0", "start C 100");
    }
}
