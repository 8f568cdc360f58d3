package dev.texel.device.cuda;

import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.testing.TestDevices;
import java.util.function.Supplier;

/** The drivers that a test of the host's side runs on. */
enum TestDriver {
    FAKE,
    GPU;

    /** Makes something that loads this driver, or skips the test. */
    <T> T load(Supplier<T> loading) {
        if (this == FAKE) {
            return with(CudaDriver.LIBRARY_PROPERTY, FakeDriver.file(), () -> with("texel.cache", "off", loading));
        }
        TestDevices.shared("cuda");
        return with("texel.cache", "off", loading);
    }

    Device open() {
        return load(() -> Device.open("cuda"));
    }

    /** Runs a graph, and verifies it where kernels really run. */
    void check(Device device, Graph graph) {
        if (this == GPU) {
            device.verify(graph, 100_000).requireIdentical();
        } else {
            device.run(graph);
        }
    }

    /** Does some work while a system property has a value. */
    static <T> T with(String property, String value, Supplier<T> work) {
        String before = System.setProperty(property, value);
        try {
            return work.get();
        } finally {
            if (before == null) {
                System.clearProperty(property);
            } else {
                System.setProperty(property, before);
            }
        }
    }
}
