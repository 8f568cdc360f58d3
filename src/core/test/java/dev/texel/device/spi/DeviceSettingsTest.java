package dev.texel.device.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.device.Filtering;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeviceSettingsTest {
    @Test
    void theDocumentedPropertiesSupplyTheDefaults() {
        Map<String, String> properties = Map.of(
                "texel.threads", "3",
                "texel.cpu", "scalar",
                "texel.cpu.scalarMillis", "3000",
                "texel.cuda.library", "libcuda.so",
                "texel.cuda.shape", "4x2/32x8",
                "texel.opencl.library", "libpocl.so",
                "texel.cache", "kernels");
        Map<DeviceSettings.Key, String> values = Map.of(
                DeviceSettings.Key.THREADS, "3",
                DeviceSettings.Key.CPU_CODE, "scalar",
                DeviceSettings.Key.SCALAR_MILLIS, "3000",
                DeviceSettings.Key.CUDA_LIBRARY, "libcuda.so",
                DeviceSettings.Key.CUDA_SHAPE, "4x2/32x8",
                DeviceSettings.Key.OPENCL_LIBRARY, "libpocl.so",
                DeviceSettings.Key.CACHE, "kernels");
        assertThat(DeviceSettings.from(properties::get, _ -> null))
                .isEqualTo(new DeviceSettings(Filtering.NATIVE, values));
    }

    @Test
    void forTheCacheThePropertyOutranksTheVariableWhichOutranksTheHome(@TempDir Path home) {
        Map<String, String> variable = Map.of("TEXEL_CACHE", "b");
        assertThat(cache(Map.of("texel.cache", "a"), variable)).isEqualTo("a");
        assertThat(cache(Map.of("texel.cache", "off"), variable)).isEqualTo("off");
        assertThat(cache(Map.of("user.home", home.toString()), variable)).isEqualTo("b");
        assertThat(cache(Map.of("user.home", home.toString()), Map.of()))
                .isEqualTo(home.resolve(".cache/texel").toString());
        assertThat(cache(Map.of("user.home", "?"), Map.of())).isEqualTo("off");
    }

    private static String cache(Map<String, String> properties, Map<String, String> environment) {
        return DeviceSettings.from(properties::get, environment::get)
                .get(DeviceSettings.Key.CACHE)
                .orElseThrow();
    }
}
