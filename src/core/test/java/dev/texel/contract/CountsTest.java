package dev.texel.contract;

import static dev.texel.contract.Checks.verify;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;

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
        assertRefused(device, Task.forEach(2, 2, (x, y) -> grey.set(x, y, Float4.all(x))), why);
    }

    @OnEveryDevice
    void aCountThatMayBeRoundedIsRefused(Device device) {
        assertRefused(device, Task.fill(labels, (x, _) -> UNFIT_FOR_A_FLOAT + x), "rounds it if it is past 16,777,216");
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
