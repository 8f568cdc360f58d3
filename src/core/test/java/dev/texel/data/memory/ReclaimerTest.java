package dev.texel.data.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Floats;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.testing.ChildJvm;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.List;

class ReclaimerTest {
    private static final int INTERMEDIATE_MIB = 32;

    /** Never closes its intermediates, and prints the most mebibytes that they took at once. */
    static final class ForgetfulLoop {
        public static void main(String[] arguments) {
            long most = 0;
            Floats total = Floats.allocate(1);
            try (Device device = Device.open(arguments[0])) {
                for (int round = 0; round < 20; round++) {
                    Floats intermediate = Floats.allocate(INTERMEDIATE_MIB << 18);
                    device.run(
                            Task.forEach(1, i -> intermediate.set(i, 1)),
                            Task.fill(total, i -> total.get(i) + intermediate.get(i)));
                    most = Math.max(most, MemoryUse.HOST.bytes() + MemoryUse.DEVICES.bytes());
                }
                System.out.print(total.get(0) + " " + (most >> 20));
            }
        }

        private ForgetfulLoop() {}
    }

    @OnEveryDevice
    void aLoopThatClosesNothingStaysSmallWithExplicitCollectionsDisabled(Device device) throws Exception {
        assumeTrue(
                device.name().equals("cpu") || TestDevices.isThorough(device),
                "it starts a JVM for each device: set texel.thorough");
        // The young generation never fills, so no collection comes by itself.
        List<String> options = List.of(
                "-XX:+DisableExplicitGC", "-Xmn400m", "-Xmx800m", "-XX:MetaspaceSize=256m", "-XX:TieredStopAtLevel=1");

        String printed = ChildJvm.run(options, ForgetfulLoop.class, device.name());

        assertThat(printed).matches("20\\.0 \\d+");
        // A collection is due at 256 MiB past what is in use, and all 20 would take 640.
        assertThat(Integer.parseInt(printed.substring("20.0 ".length()))).isLessThan(256 + 4 * INTERMEDIATE_MIB);
    }
}
