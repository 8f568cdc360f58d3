package dev.texel.contract;

import static dev.texel.contract.Checks.verify;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Maths;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An integer reaches an image as it is, or the kernel is refused: it is never scaled or rounded as a float. */
class CountsTest {
    private static final int UNFIT_FOR_A_FLOAT = (1 << 24) + 1;

    private final Image ct = Image.of(new Format(Component.INT16, 1), 2, 2, 2);
    private final Image volume = Image.like(ct);
    private final Image grey = Image.of(Format.GREY8, 2, 2);
    private final Image labels = Image.of(new Format(Component.INT32, 1), 2, 2);

    @OnEveryDevice
    void fillIntStoresCounts(Device device) {
        ct.setInt(1, 1, 1, -1000);

        device.run(
                Task.fillInt(volume, (x, y, z) -> ct.getInt(x, y, z)),
                Task.fillInt(labels, (x, _) -> UNFIT_FOR_A_FLOAT + x));

        assertThat(volume.getInt(1, 1, 1)).isEqualTo(-1000);
        assertThat(labels.getInt(0, 1)).isEqualTo(UNFIT_FOR_A_FLOAT);
    }

    @OnEveryDevice
    void aCountThatWouldBeScaledIsRefused(Device device) {
        Image colour = Image.of(Format.RGBA8, 2, 2);
        String why = "where 1 is white; store a count with Task.fillInt";

        assertRefused(device, Task.fill(volume, (x, y, z) -> ct.getInt(x, y, z)), "compiled at CountsTest.java:");
        assertRefused(device, Task.fill(grey, (x, y) -> ct.getInt(x, y)), why);
        assertRefused(device, Task.fill(grey, (Kernel.Float2D) labels::getInt), why);
        assertRefused(device, Task.fill(grey, (x, y) -> x > y ? labels.getInt(x, y) : 0.5f), why);
        assertRefused(device, Task.fill(grey, (x, y) -> x > y ? 200 : 50), why);
        assertRefused(device, Task.fill(grey, (x, y) -> (long) x * y), why);
        assertRefused(device, Task.fill4(colour, (x, y) -> new Float4(0, 0, grey.getInt(x, y), 1)), why);
        assertRefused(device, Task.forEach(2, 2, (x, y) -> grey.set(x, y, Float4.all(2 * x))), why);
    }

    @OnEveryDevice
    void arithmeticThatLeavesACountInItsUnitsIsRefused(Device device) {
        Image colour = Image.of(Format.RGBA8, 2, 2);
        Image floats = Image.of(Format.FLOAT, 2, 2);
        List<Kernel.Float2D> kernels = List.of(
                (x, y) -> ct.getInt(x, y) * 1.5f,
                (x, y) -> ct.getInt(x, y) + 24f,
                (x, y) -> ct.getInt(x, y) / 2f,
                (x, y) -> 255f - colour.getInt4(x, y).z(),
                (x, y) -> (float) (ct.getInt(x, y) * 0.8),
                (x, y) -> (float) ct.getDouble(x, y),
                (x, y) -> Math.fma(ct.getInt(x, y) + 1024, 2f, floats.get(x, y)),
                (x, y) -> Math.clamp(ct.getInt(x, y) * 1.5f, -1024f, 3071f),
                (x, y) -> x > y ? ct.getInt(x, y) - 24f : 0,
                (x, y) -> labels.getInt(x, y) * 1.5f,
                (x, y) -> {
                    float sum = 0;
                    for (int k = 0; k < 9; k++) {
                        sum += ct.getInt((x + k) % 2, y);
                    }
                    return sum / 9;
                });

        for (Kernel.Float2D kernel : kernels) {
            assertRefused(device, Task.fill(grey, kernel), "where 1 is white; store a count with Task.fillInt");
        }
        assertRefused(device, Task.fill(volume, (x, y, z) -> ct.getInt(x, y, z) * 1.5f), "CountsTest.java:");
    }

    @OnEveryDevice
    void aCapturedFactorIsJudgedAtEachLaunch(Device device) {
        ct.setInt(1, 1, 1, 1000);
        float[] factor = {1f / 32767};
        Graph scaling = Graph.of(Task.fill(volume, (x, y, z) -> ct.getInt(x, y, z) * factor[0]));

        device.run(scaling);
        assertThat(volume.getInt(1, 1, 1)).isEqualTo(1000);
        for (int largest = 0; largest < 3; largest++) {
            factor[0] = 1f / largest;
            device.run(scaling);
        }

        factor[0] = 1.5f;
        assertThatExceptionOfType(KernelRefusedException.class).isThrownBy(() -> device.run(scaling));
    }

    /** The verdict is the same on every device, and this one compiles fastest. */
    @Test
    void aCountThatItsAuthorHasScaledIsAccepted() {
        float[] white = {1};
        List<Kernel.Float2D> kernels = List.of(
                (x, y) -> ct.getInt(x, y) / 32767f,
                (x, y) -> (ct.getInt(x, y) * 1.5f + 24) * (1f / 32767),
                (x, y) -> (float) (ct.getDouble(x, y) / 32767),
                (x, y) -> (ct.getInt(x, y) - 40) / 80f + 0.5f,
                (x, y) -> (ct.getInt(x, y) >> 8) / 127f,
                (x, y) -> ct.getInt(x, y) / 3f,
                (x, y) -> ct.getInt(x, y) / white[0],
                (x, y) -> (ct.getInt(x, y) & 1) * 0.5f,
                (x, y) -> ct.getInt(x, y) * ct.get(y, x),
                (x, y) -> Math.clamp(ct.getInt(x, y) - 99.5f, 0f, 1f),
                (x, y) -> white[0] > 0 ? ct.getInt(x, y) / 255f : ct.getInt(x, y) * 1.5f,
                (x, y) -> ct.getInt(x, y) * 0.618f % 1,
                (x, y) -> ct.getInt(x, y) * 0.618f - (int) (ct.getInt(x, y) * 0.618f),
                (x, y) -> (float) Math.sin(ct.getInt(x, y)),
                (x, y) -> Maths.sin((float) ct.getInt(x, y)),
                (x, y) -> Maths.log((float) ct.getInt(x, y)),
                (x, y) -> Maths.tan((float) (x + y)),
                (x, y) -> (ct.get(x, y) - 0.5f) * 100_000,
                (x, y) -> (labels.getInt(x, y) + labels.getInt(y, x)) / 2f,
                (x, y) -> 10.5f - x - y,
                (x, y) -> {
                    float value = ct.getInt(x, y) + 0.5f;
                    while (value > 1) {
                        value /= 2;
                    }
                    return value;
                });
        ct.setInt(1, 1, 1000);

        try (Device device = Device.open("reference")) {
            for (Kernel.Float2D kernel : kernels) {
                device.run(Task.fill(grey, kernel));
                assertThat(grey.getInt(1, 1)).isEqualTo((int) Math.rint(255 * Math.clamp(kernel.at(1, 1), 0, 1)));
            }
        }
    }

    @OnEveryDevice
    void aCountThatMayBeRoundedIsRefused(Device device) {
        assertRefused(device, Task.fill(labels, (x, _) -> UNFIT_FOR_A_FLOAT + x), "rounds it if it is past 16,777,216");
    }

    @OnEveryDevice
    void aCountThatTheLaunchKeepsExactIsStored(Device device) {
        int[] first = {1000};
        Graph numbering = Graph.of(Task.fill(labels, (x, y) -> first[0] + x + labels.width() * y));

        device.run(numbering);
        assertThat(labels.getInt(1, 1)).isEqualTo(1003);

        first[0] = UNFIT_FOR_A_FLOAT - 4;
        device.run(numbering);
        assertThat(labels.getInt(1, 1)).isEqualTo(1 << 24);

        first[0]++;
        assertThatExceptionOfType(KernelRefusedException.class).isThrownBy(() -> device.run(numbering));
    }

    @OnEveryDevice
    void aLargerLaunchOfAnAcceptedKernelIsJudgedAgain(Device device) {
        device.run(ramp(grey));

        assertThat(grey.getInt(1, 0)).isEqualTo(255);
        assertRefused(device, ramp(Image.of(Format.GREY8, 3, 2)), "where 1 is white");
    }

    @OnEveryDevice
    void aKernelThatSamplesIsJudgedAlike(Device device) {
        Texture2D mask = Texture2D.of(Image.of(Format.FLOAT, 2, 2), Sampler.point());

        device.run(Task.fill(labels, (x, y) -> mask.sample(x, y) > 0 ? 0 : x + y));

        assertThat(labels.getInt(1, 1)).isEqualTo(2);
        assertRefused(device, Task.fill(grey, (x, y) -> mask.sample(x, y) > 0 ? 0 : x + y), "where 1 is white");
    }

    private static Task ramp(Image image) {
        return Task.fill(image, (x, _) -> x);
    }

    @OnEveryDevice
    void anIntegerPastTheRangeIsClampedAsAFloatIs(Device device) {
        Image unsigned = Image.of(new Format(Component.UINT32, 1), 2, 2);

        device.run(Task.forEach(2, 2, (x, y) -> {
            grey.set(x, y, 260 * x - 5);
            unsigned.set(x, y, 260 * x - 5);
        }));

        assertThat(List.of(grey.getInt(0, 0), grey.getInt(1, 0))).containsExactly(0, 255);
        assertThat(List.of(unsigned.getInt(0, 0), unsigned.getInt(1, 0))).containsExactly(0, 255);
    }

    @OnEveryDevice
    void settingACountThatWouldBeScaledFailsWithItsCause(Device device) {
        assertThatExceptionOfType(KernelException.class)
                .isThrownBy(() -> {
                    device.run(Task.forEach(2, 2, (x, y) -> grey.set(x, y, 254 * x)));
                    device.finish();
                })
                .withMessageContainingAll("CountsTest.java:", "store a count with setInt");
    }

    @OnEveryDevice(except = "opencl")
    void anIntegerThatLosesNothingIsAccepted(Device device) {
        verify(
                device,
                Task.fill(grey, (x, y) -> (x / 8 + y / 8) % 2),
                Task.fill(grey, (x, y) -> Math.clamp(labels.getInt(x, y), 0, 1)),
                Task.fill(grey, (x, y) -> Integer.compare(x, y)),
                Task.fill(grey, (x, y) -> x > y ? 255 : 0),
                Task.fill(grey, (x, y) -> ct.getInt(x, y) / 4096f),
                Task.fill(grey, (x, y) -> labels.get(x, y)),
                Task.fill(labels, (x, y) -> ct.getInt(x, y) + 1024),
                Task.fill(Image.of(Format.FLOAT, 2, 2), (x, y) -> x + 10 * y));
    }

    private static void assertRefused(Device device, Task task, String why) {
        assertThatExceptionOfType(KernelRefusedException.class)
                .isThrownBy(() -> device.run(task))
                .withMessageContaining(why);
    }
}
