package dev.texel.device.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.device.Device;
import dev.texel.device.DeviceAccess;
import dev.texel.device.DeviceException;
import dev.texel.device.Filtering;
import dev.texel.device.spi.DeviceSettings;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuSettingsTest {
    private static DeviceSettings only(DeviceSettings.Key key, String value) {
        return new DeviceSettings(Filtering.NATIVE, Map.of(key, value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            THREADS  | 0    | texel.threads is "0": give a number from 1 to 4096
            THREADS  | ''   | texel.threads is "": give a number from 1 to 4096
            CPU_CODE | simd | texel.cpu is "simd": use auto, scalar or vector
            """)
    void aBadSettingIsRefusedWithTheFixAndOtherDevicesStillOpen(DeviceSettings.Key key, String value, String cause) {
        assertThatThrownBy(() -> DeviceAccess.open("cpu", only(key, value)))
                .isInstanceOf(DeviceException.class)
                .hasMessage("cpu is not available: " + cause);
        DeviceAccess.open("reference", only(key, value)).close();
    }

    @ParameterizedTest
    @CsvSource({"3000, 3000", "0, 1", "soon, 100"})
    void theTimeAsScalarCodeIsNeverRefused(String value, long millis) {
        assertThat(CpuSettings.of(only(DeviceSettings.Key.SCALAR_MILLIS, value)).scalarTime())
                .hasMillis(millis);
    }

    @Test
    void devicesThatAreOpenTogetherKeepTheirOwnSettings() {
        try (Device one = DeviceAccess.open("cpu", only(DeviceSettings.Key.THREADS, "1"));
                Device three = DeviceAccess.open("cpu", only(DeviceSettings.Key.THREADS, "3"))) {
            assertThat(one.toString()).startsWith("cpu (1 thread, ");
            assertThat(three.toString()).startsWith("cpu (3 threads, ");
        }
    }
}
