package dev.texel.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.texel.device.spi.Backend;
import dev.texel.device.spi.Driver;
import dev.texel.testing.TestDevices;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceGroupTest {
    private record Listing(String kind, List<Card> cards) implements Driver {
        @Override
        public List<Availability.Present> list() {
            throw new AssertionError();
        }

        @Override
        public Backend open(int number) {
            throw new AssertionError();
        }
    }

    @Test
    void allHasEachGpuOnceAndTheCpu() {
        Driver cuda = new Listing("cuda", List.of(new Driver.Card(0, 1, "cuda"), new Driver.Card(1, 1, "cuda")));
        Driver opencl = new Listing(
                "opencl",
                List.of(
                        new Driver.Card(0, 1, "NVIDIA CUDA"),
                        new Driver.Card(1, 2, "AMD"),
                        new Driver.Card(2, 2, "AMD"),
                        new Driver.Card(3, 2, "rusticl"),
                        new Driver.Card(4, 3, "rusticl")));
        assertThat(new Discovery(List.of(cuda, opencl)).all())
                .containsExactly("cuda:0", "cuda:1", "opencl:1", "opencl:2", "opencl:4", "cpu");
    }

    @Test
    void severalDevicesAreReproducibleUnasked() {
        TestDevices.shared("opencl");
        try (DeviceGroup group = DeviceGroup.open("cpu, opencl")) {
            assertThat(group.devices()).hasSize(2).allMatch(Device::isReproducible);
        }
    }

    @ParameterizedTest
    @CsvSource({"'cpu,cpu:0', names the device cpu twice", "'cpu,', no device is named", "'all,cpu', twice"})
    void aBadListIsRefused(String names, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DeviceGroup.open(names))
                .withMessageContaining(reason);
    }
}
