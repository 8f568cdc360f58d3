package dev.texel.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Task;

/** What the examples' tests share. */
final class Checks {
    /** The largest relative error of one rounding to float. */
    static final double ROUNDING = 0x1p-24;

    private Checks() {}

    static void runVerified(Device device, Task... tasks) {
        device.verify(tasks).requireIdentical();
    }

    interface Expected {
        double at(int x, int y);
    }

    static void assertPixels(Image actual, Expected expected) {
        for (int y = 0; y < actual.height(); y++) {
            for (int x = 0; x < actual.width(); x++) {
                assertThat(actual.getDouble(x, y)).as("(%d, %d)", x, y).isEqualTo(expected.at(x, y));
            }
        }
    }
}
