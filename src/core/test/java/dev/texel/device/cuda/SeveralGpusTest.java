package dev.texel.device.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.device.DeviceAccess;
import dev.texel.device.DeviceGroup;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import dev.texel.ops.Warp;
import dev.texel.testing.TestDevices;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The fake driver is for one thread at a time. */
@ExtendWith(FakeDriver.class)
class SeveralGpusTest {
    @Test
    void chunksFitTheSmallerGpuAndEachImageStaysWithOne() {
        FakeDriver.set("gpus", 2);
        try (Device large = DeviceAccess.open("cuda:0", TestDriver.FAKE.settings());
                Image picture = Image.of(Format.FLOAT, 1024, 1024)) {
            FakeDriver.set("capacity", 1 << 22);
            try (Device small = DeviceAccess.open("cuda:1", TestDriver.FAKE.settings())) {
                FakeDriver.set("capacity", 1L << 36);
                List<Device> both = List.of(large, small);
                ChunkExecutor executor = ChunkExecutor.on(both).withThreads(1);
                executor.run(
                        Warp.rotate(picture, 1),
                        (_, _, _) -> assertThat(both)
                                .allMatch(gpu -> gpu.statistics().residentBytes() <= 1 << 22));
                assertThat(both).allMatch(gpu -> gpu.statistics().launches() > 0);
                assertThat(large.statistics().downloadedBytes()
                                + small.statistics().downloadedBytes())
                        .isEqualTo(Warp.rotate(picture, 1).size().count() * Float.BYTES);
            }
        }
    }

    @Test
    void aGpuThatCannotHoldOnePixelsInputIsLeftOut() {
        FakeDriver.set("capacity", 1 << 20);
        try (Device tiny = TestDriver.FAKE.open();
                Image table = Image.of(Format.FLOAT, 1024, 1024)) {
            table.set(9, 9, 5f);
            Operation lookUp = Operation.of("look up", Header.of(Format.FLOAT, Size.of(4, 4)), chunk -> {
                Image all = chunk.image(table, 0, Region.of(table.size()));
                return (_, _, _) -> all.getBits4(9, 9, 0);
            });
            Image result =
                    ChunkExecutor.on(List.of(tiny, TestDevices.shared("cpu"))).compute(lookUp);
            assertThat(result.get(3, 3)).isEqualTo(5f);
            assertThat(tiny.statistics().launches()).isZero();
        }
    }

    @Test
    void allOpensEveryGpu() {
        FakeDriver.set("gpus", 2);
        try (DeviceGroup group = DeviceAccess.openGroup("all", TestDriver.FAKE.settings())) {
            assertThat(group.devices())
                    .extracting(Device::name)
                    .startsWith("cuda", "cuda:1")
                    .endsWith("cpu");
        }
    }
}
