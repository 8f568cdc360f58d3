package dev.texel.device.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.Task;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A thread goes on after it fails, which must neither hide the cause nor keep the kernel from ending. */
class CudaFailureTest {
    private static void assertFails(String shape, Task task, String cause) {
        try (Device device = TestDriver.GPU.openWithShape(shape)) {
            assertThatThrownBy(() -> device.time(Graph.of(task)))
                    .isInstanceOf(KernelException.class)
                    .hasMessageEndingWith(cause);
            Ints after = Ints.allocate(3);
            device.run(Task.fill(after, i -> i));
            assertThat(after.toArray()).containsExactly(0, 1, 2);
        }
    }

    /**
     * A failed check goes on with index 0, which leads to 1 and out of range again, so the loop would never reach 2.
     */
    @ParameterizedTest
    @ValueSource(strings = {"1x1/32x1", "4x1/32x1"})
    void aLoopOnHarmlessValuesEnds(String shape) {
        Ints next = Ints.of(1, -7, 2);
        Task readsOnly = Task.fill(Ints.allocate(9), i -> chase(next, i == 5 ? 0 : 2));
        Task inPlace = Task.forEach(1, i -> next.set(2, chase(next, i)));
        assertFails(shape, readsOnly, "index -7 is out of range for size 3");
        assertFails(shape, inPlace, "index -7 is out of range for size 3");
    }

    private static int chase(Ints next, int from) {
        int steps = 0;
        for (int at = from; at != 2; at = next.get(at)) {
            steps++;
        }
        return steps;
    }

    @ParameterizedTest
    @ValueSource(strings = {"1x1/32x1", "4x1/32x1"})
    void theFirstFailureIsReportedAndNotItsConsequences(String shape) {
        Longs where = Longs.of(1, 1, 1L << 40, 1, 1);
        Ints divisors = Ints.of(0, 5);
        Task task = Task.fill(Ints.allocate(5), i -> 100 / divisors.get(where.get(i)));
        assertFails(shape, task, "index 1099511627776 is out of range for size 2");
    }
}
