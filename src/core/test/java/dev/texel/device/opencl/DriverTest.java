package dev.texel.device.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.Memory;
import dev.texel.device.DeviceException;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.KernelCache;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DriverTest {
    private static final String SOURCE = "kernel void task(global int *out) { *out = 1; }";

    @Test
    void aMissingLibraryIsOneLine(@TempDir Path folder) {
        String missing = folder.resolve("libOpenCL.so.1").toString();
        assertThatThrownBy(() -> Platforms.find(List.of(missing), List.of()))
                .isInstanceOf(DeviceException.class)
                .hasMessage(missing + " could not be loaded: install an OpenCL driver, such as pocl-opencl-icd");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aLibraryThatIsNoDriverIsOneLine() {
        assertThatThrownBy(() -> Platforms.find(List.of("libm.so.6"), List.of()))
                .isInstanceOf(DeviceException.class)
                .hasMessage("libm.so.6 has no clGetExtensionFunctionAddress: update the driver");
    }

    @Test
    void aVendorsDriverServesWithNoLoader() {
        Hardware usual = Rig.hardware();
        assumeTrue(usual.isNvidia() || usual.isPocl(), "only PoCL's and NVIDIA's files are known");
        List<String> files = usual.isNvidia() ? Platforms.NVIDIA.on("Linux") : List.of("libpocl.so.2");
        assumeTrue(OS.LINUX.isCurrentOs(), "only Linux's files are known");
        Hardware direct = Platforms.find(List.of("libNoSuchLoader.so"), files).getFirst();
        assertThat(direct.id).isEqualTo(usual.id);
        try (OpenClBackend device =
                OpenClBackend.over(OpenClContext.create(direct), "opencl", DeviceSettings.defaults())) {
            Program program = Rig.increment();
            Memory out = Rig.blank(2);
            Rig.launcher(device, program, Rig.arguments(program, 2, out, Rig.longs(1, 2)))
                    .run();
            assertThat(Rig.read(out)).containsExactly(2, 3);
        }
    }

    @Test
    void onlyAGpuIsPreferred() {
        boolean gpu = Rig.hardware().isGpu();
        assertThat(new OpenClDriver(DeviceSettings.defaults()).preferred())
                .isEqualTo(gpu ? OptionalInt.of(0) : OptionalInt.empty());
    }

    @Test
    void aDeviceSaysWhatItEmulates() {
        try (OpenClBackend device = Rig.openWithout("images, doubles")) {
            assertThat(device.info().description()).containsPattern("; emulates doubles, .*images$");
        }
        assertThatThrownBy(() -> Rig.openWithout("floats"))
                .isInstanceOf(DeviceException.class)
                .hasMessage(
                        "texel.opencl.without names \"floats\", which is none of doubles, rounded-division, subnormals, images");
    }

    @Test
    void theJvmKeepsItsSignalHandlers() {
        int zero = Rig.hardware().platformName().indexOf("");
        assertThatThrownBy(() -> assertThat(1 / zero).isZero()).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void errorsAreNamed() {
        Api api = Rig.hardware().api;
        assertThatThrownBy(() -> api.ask(OpenClFunction.GET_DEVICE_INFO, Rig.hardware().id, 1))
                .hasMessage("clGetDeviceInfo failed with CL_INVALID_VALUE (-30)");
    }

    @Test
    void binariesAreKeptAndUsedAndABadOneIsReplaced(@TempDir Path folder) {
        KernelCache cache = new KernelCache(folder, 1 << 24);
        try (OpenClBackend device = Rig.open()) {
            Programs programs = new Programs(device.context, "", cache);
            byte[] junk = "no binary of any vendor's, though long enough for a header".getBytes(UTF_8);
            cache.put(programs.key(SOURCE), junk);
            release(device, programs.build(SOURCE));
            byte[] binary = cache.get(programs.key(SOURCE)).orElseThrow();
            assertThat(binary).isNotEqualTo(junk);

            String broken = "kernel void task(";
            assertThatThrownBy(() -> programs.build(broken))
                    .isInstanceOf(DeviceException.class)
                    .message()
                    .startsWith("the OpenCL driver could not build a kernel: ")
                    .hasLineCount(1);
            cache.put(programs.key(broken), binary);
            release(device, programs.build(broken));
        }
    }

    private static void release(OpenClBackend device, MemorySegment kernel) {
        device.context.api().call(OpenClFunction.RELEASE_KERNEL, kernel);
    }
}
