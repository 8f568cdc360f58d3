package dev.texel.contract;

import static dev.texel.contract.Checks.verify;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Parallel;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * Whether a kernel compiles does not depend on the device. Where the model serves the fetches, loops like those here
 * are too long to unroll, and on a GPU they are not.
 */
class SameVerdictTest {
    private static final int TAPS = 24;

    private final Image picture =
            Image.copyOf(Format.FLOAT, Size.of(2, 2), MemorySegment.ofArray(new float[] {1, 2, 4, 8}));
    private final Texture2D texture = Texture2D.of(picture, Sampler.linear());
    private final Floats out = Floats.allocate(3);

    /** A vector as TornadoVM has them: mutable, and made anew by each operation. */
    private static final class Sum {
        final float[] parts = new float[2];

        Sum plus(float value) {
            Sum next = new Sum();
            next.parts[0] = parts[0] + value;
            next.parts[1] = parts[1] + value * value;
            return next;
        }
    }

    private enum Mode {
        QUIET,
        LOUD
    }

    private Mode mode = Mode.QUIET;

    @OnEveryDevice
    void aMutableSumOfLinearFetches(Device device) {
        verify(device, Task.fill(out, i -> {
            Sum sum = new Sum();
            for (int y = -1; y <= 1; y++) {
                for (int x = -1; x <= 1; x++) {
                    sum = sum.plus(texture.sample(0.3f * (i + x), 1 + 0.4f * y));
                }
            }
            return sum.parts[1] - sum.parts[0];
        }));
    }

    @OnEveryDevice
    void aLoopThatCompilesOnlyIfItIsUnrolled(Device device) {
        verify(device, Task.parallel(() -> {
            for (@Parallel int i = 0; i < 3; i++) {
                float sum = 0;
                for (int tap = 0; tap < TAPS; tap++) {
                    float[] window = new float[1 + tap % 2];
                    window[tap % 2] = texture.sample(0.05f * tap + 0.3f * i, 0.9f);
                    sum += window[window.length - 1];
                }
                out.set(i, sum);
            }
        }));
    }

    @OnEveryDevice(except = "opencl")
    void aListWhoseWrittenElementIsNeverSampled(Device device) {
        Image target = Image.like(picture);
        List<Texture2D> textures = List.of(texture, Texture2D.of(target, Sampler.linear()));

        verify(device, Task.fill(target, (x, y) -> {
            float sum = 0;
            for (int tap = 0; tap < TAPS; tap++) {
                sum += textures.get(tap / TAPS).sample(0.05f * tap + x, y);
            }
            return sum;
        }));
    }

    @OnEveryDevice
    void whatNoGpuCanRunIsRefusedBeforeAnythingRuns(Device device) {
        Ints first = Ints.allocate(1);
        Graph graph = Graph.of(Task.fill(first, _ -> 1), Task.fill(out, i -> new int[i].length));

        assertRefused(() -> device.run(graph), "length is not a constant");
        assertRefused(() -> device.verify(graph), "length is not a constant");
        assertThat(first.get(0)).isZero();
    }

    @OnEveryDevice
    void aPreparedGraphIsRefusedOnceItsCapturesLeadThere(Device device) {
        Graph graph = Graph.of(Task.fill(out, i -> mode == Mode.QUIET ? i : ("" + i).length()));
        device.run(graph);

        mode = Mode.LOUD;

        assertRefused(() -> device.run(graph), "works with strings");
    }

    @OnEveryDevice
    void aFetchThatNothingUsesStillForbidsWritingItsImage(Device device) {
        Task task = Task.fill(picture, (x, y) -> first(1, texture.sample(x, y)));

        assertRefused(() -> device.run(task), "also samples");
    }

    private static float first(float... values) {
        return values[0];
    }

    private static void assertRefused(ThrowingCallable run, String why) {
        assertThatExceptionOfType(KernelRefusedException.class).isThrownBy(run).withMessageContaining(why);
    }
}
