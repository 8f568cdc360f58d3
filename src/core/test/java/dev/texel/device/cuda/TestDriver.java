package dev.texel.device.cuda;

import dev.texel.device.Device;
import dev.texel.device.DeviceAccess;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.kernel.Graph;
import dev.texel.testing.TestDevices;

/** The CUDA drivers that a test of the host's code runs on: the fake one, which runs no kernel, and a real GPU's. */
enum TestDriver {
    FAKE,
    GPU;

    /** Returns settings that load this driver and keep no kernels on disk, or skips the test. */
    DeviceSettings settings() {
        DeviceSettings uncached = DeviceSettings.defaults().with(DeviceSettings.Key.CACHE, DeviceSettings.CACHE_OFF);
        if (this == FAKE) {
            return uncached.with(DeviceSettings.Key.CUDA_LIBRARY, FakeDriver.file());
        }
        TestDevices.shared("cuda");
        return uncached;
    }

    Device open() {
        return DeviceAccess.open("cuda", settings());
    }

    /** Opens a device that launches every kernel in one shape. */
    Device openWithShape(String shape) {
        return DeviceAccess.open("cuda", settings().with(DeviceSettings.Key.CUDA_SHAPE, shape));
    }

    /** Runs a graph, and verifies it where kernels really run. */
    void check(Device device, Graph graph) {
        if (this == GPU) {
            device.verify(graph, 100_000).requireIdentical();
        } else {
            device.run(graph);
        }
    }
}
