package dev.texel.contract;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.Task;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;

/** What the tests of the contract share. They use the exported API alone, and every device runs them. */
final class Checks {
    private Checks() {}

    static int[] ints(int count, IntUnaryOperator element) {
        return IntStream.range(0, count).map(element).toArray();
    }

    static Ints ramp(int count) {
        return Ints.of(ints(count, i -> i));
    }

    /** Runs tasks once, and requires the same bits as the JVM gives when it runs their bytecode. */
    static void verify(Device device, Task... tasks) {
        device.verify(Graph.of(tasks)).requireIdentical();
    }

    /** Requires that a task fails, by the time that the device is idle. */
    static AbstractThrowableAssert<?, ?> assertFails(Device device, Task task) {
        return assertThatThrownBy(() -> {
                    device.run(task);
                    device.finish();
                })
                .isInstanceOf(KernelException.class);
    }

    /** Returns a count that is expected of a device with memory of its own, or 0 for one that transfers nothing. */
    static long moved(Device device, long bytes) {
        return device.limits().memoryBytes() == Long.MAX_VALUE ? 0 : bytes;
    }
}
