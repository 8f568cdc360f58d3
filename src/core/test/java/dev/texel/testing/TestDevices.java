package dev.texel.testing;

import dev.texel.device.Device;
import dev.texel.device.DeviceAccess;
import dev.texel.device.DeviceException;
import dev.texel.device.Filtering;
import dev.texel.device.spi.DeviceSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;

/**
 * The devices that tests run on. The property {@code texel.devices} lists them, and {@code texel.require} lists those
 * whose absence fails a test instead of skipping it. OpenCL is opened with exact filtering, unless {@code
 * texel.filtering} is {@code NATIVE}, as suits NVIDIA's. CUDA uses its texture unit, unless that is {@code EXACT}.
 */
public final class TestDevices {
    private static final Map<String, Device> SHARED = new HashMap<>();

    private TestDevices() {}

    public static List<String> names() {
        return list("texel.devices", "reference,cpu,opencl,cuda");
    }

    /** Returns a device that all tests share, or skips the test. */
    public static synchronized Device shared(String name) {
        return SHARED.computeIfAbsent(name, TestDevices::open);
    }

    /** Opens a device that the caller closes, or skips the test. */
    public static Device open(String name) {
        String usual = name.startsWith("cuda") ? "NATIVE" : "EXACT";
        return open(name, Filtering.valueOf(System.getProperty("texel.filtering", usual)));
    }

    public static Device open(String name, Filtering filtering) {
        return open(name, DeviceSettings.defaults().with(filtering));
    }

    public static Device open(String name, DeviceSettings settings) {
        try {
            return DeviceAccess.open(name, settings);
        } catch (DeviceException missing) {
            if (list("texel.require", "").stream().anyMatch(kind -> !kind.isEmpty() && name.startsWith(kind))) {
                throw missing;
            }
            return Assumptions.abort(missing.getMessage());
        }
    }

    /** Opens the {@code cpu} device with one form of code, {@code scalar} or {@code vector}, or skips the test. */
    public static Device openCpu(String form) {
        Assumptions.assumeTrue(names().contains("cpu"), "texel.devices leaves out cpu");
        return open("cpu", DeviceSettings.defaults().with(DeviceSettings.Key.CPU_CODE, form));
    }

    /** Opens the {@code opencl} device as if it lacked all that is optional, or skips the test. */
    public static Device openLeastOpenCl() {
        Assumptions.assumeTrue(names().contains("opencl"), "texel.devices leaves out opencl");
        String all = "doubles,rounded-division,subnormals,images";
        return open("opencl", DeviceSettings.defaults().with(DeviceSettings.Key.OPENCL_WITHOUT, all));
    }

    /** Tells whether to run a test's slow cases too: on CUDA always, and elsewhere with {@code texel.thorough}. */
    public static boolean isThorough(Device device) {
        return device.name().startsWith("cuda") || Boolean.getBoolean("texel.thorough");
    }

    private static List<String> list(String property, String otherwise) {
        return List.of(System.getProperty(property, otherwise).split(",", -1));
    }
}
