package dev.texel.contract;

import static dev.texel.contract.Checks.assertFails;
import static dev.texel.contract.Checks.ints;
import static dev.texel.contract.Checks.ramp;
import static dev.texel.contract.Checks.verify;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.kernel.Parameter;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Arrays;

/** Nests of annotated loops run as they are written. The nests that are refused are among the compiler's tests. */
class ParallelLoopsTest {
    /** Stands for another library's annotation. */
    private interface Foreign {
        @Retention(RetentionPolicy.CLASS)
        @Target({ElementType.TYPE_USE, ElementType.LOCAL_VARIABLE})
        @interface Parallel {}
    }

    private static void rising(Ints visits, int start, int end, int step) {
        for (@dev.texel.kernel.Parallel int i = start; i < end; i += step) {
            visits.atomicAdd(i + 10L, 1);
        }
    }

    private static void falling(Ints visits, int start, int end, int step) {
        for (@Foreign.Parallel int i = start; end <= i; i -= step) {
            visits.atomicAdd(i + 10L, 100);
        }
    }

    @OnEveryDevice
    void aLoopCountsUpOrDownInAnySteps(Device device) {
        for (int[] loop : new int[][] {{0, 40, 1}, {-7, 33, 4}, {3, 4, 100}, {5, 5, 1}, {9, 2, 3}}) {
            Ints visits = Ints.allocate(60);
            Ints expected = Ints.allocate(60);
            rising(expected, loop[0], loop[1], loop[2]);
            falling(expected, loop[1], loop[0], loop[2]);

            device.run(
                    Task.parallel(() -> rising(visits, loop[0], loop[1], loop[2])),
                    Task.parallel(() -> falling(visits, loop[1], loop[0], loop[2])));

            assertThat(visits.toArray()).as(Arrays.toString(loop)).isEqualTo(expected.toArray());
        }
    }

    @OnEveryDevice
    void loopsNestInAnyOrder(Device device) {
        Image volume = Image.of(Format.FLOAT, 9, 6, 4);

        verify(device, Task.parallel(() -> {
            for (@Foreign.Parallel int x = 1; x < volume.width(); x++) {
                float base = 0.5f * x;
                for (@Foreign.Parallel int z = volume.depth() - 1; z >= 0; z--) {
                    for (@Foreign.Parallel int y = 0; y < volume.height(); y += 2) {
                        volume.set(x, y, z, base + 10 * y + 100 * z);
                    }
                }
            }
        }));

        assertThat(new float[] {volume.get(8, 4, 3), volume.get(8, 5, 3), volume.get(0, 4, 3)})
                .containsExactly(344, 0, 0);
    }

    @OnEveryDevice
    void anIterationMayLoopAndContinue(Device device) {
        Ints in = ramp(20);
        Ints out = Ints.allocate(20);

        device.run(Task.parallel(() -> {
            for (@Foreign.Parallel int i = 0; i < out.length(); i++) {
                if (i % 3 == 0) {
                    continue;
                }
                int sum = 0;
                for (int k = 0; k <= i; k++) {
                    sum += in.get(k);
                }
                out.set(i, sum);
            }
        }));

        assertThat(out.toArray()).isEqualTo(ints(20, i -> i % 3 == 0 ? 0 : i * (i + 1) / 2));
    }

    @OnEveryDevice(except = "reference")
    void aLoopThatWouldNeverEndFails(Device device) {
        Ints visits = Ints.allocate(60);
        int step = 0;
        Parameter.OfInt end = Parameter.of(5);

        assertFails(device, Task.parallel(() -> rising(visits, 0, end.get(), step)))
                .hasMessageContaining("failed: an int that counts from 0 in steps of 0 does not reach the end");
    }
}
