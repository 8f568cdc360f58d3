package dev.texel.device.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.compiler.ptx.SampleKernels;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.device.DeviceAccess;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.kernel.Graph;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On the fake driver's clock, a launch takes 1 ms in the best blocks and 2 ms in any others. */
@ExtendWith(FakeDriver.class)
class CudaTuningTest {
    private static final Duration BEST = Duration.ofMillis(1);

    /** The first guess, and the same with another number of registers. */
    private static final int KERNELS_OF_ONE_TILE = 2;

    private final Image image = Image.of(Format.GREY8, 1024, 1024);
    private final Graph graph = Graph.of(SampleKernels.rotation(image, Image.like(image)));

    @TempDir
    Path cache;

    @BeforeEach
    void countFromZero() {
        FakeDriver.set("launches", 0);
        FakeDriver.set("compilations", 0);
    }

    private Device open(String tuning) {
        DeviceSettings cached = TestDriver.FAKE.settings().with(DeviceSettings.Key.CACHE, cache.toString());
        return DeviceAccess.open("cuda", cached.with(DeviceSettings.Key.CUDA_TUNING, tuning));
    }

    private void run(Device device, int times) {
        for (int run = 0; run < times; run++) {
            device.time(graph);
        }
    }

    @ParameterizedTest
    @CsvSource({"eager, 250", "auto, 3000"})
    void theFastestShapeIsFoundOnRealLaunchesAndRemembered(String tuning, int runs) {
        try (Device device = open(tuning)) {
            assertThat(device.source(graph)).contains("/32x8");
            run(device, runs);
            assertThat(FakeDriver.get("launches")).isEqualTo(runs);
            assertThat(FakeDriver.get("compilations")).isGreaterThan(KERNELS_OF_ONE_TILE);
            assertThat(device.time(graph)).isEqualTo(BEST);
        }
        FakeDriver.set("compilations", 0);
        try (Device device = open("eager")) {
            assertThat(Stream.generate(() -> device.time(graph)).limit(250)).containsOnly(BEST);
            assertThat(FakeDriver.get("compilations")).isZero();
        }
    }

    @Test
    void aShortJobGetsTheBestBlockAndCompilesNoOtherTile() {
        try (Device device = open("auto")) {
            run(device, 300);
            assertThat(device.time(graph)).isEqualTo(BEST);
            assertThat(FakeDriver.get("compilations")).isEqualTo(KERNELS_OF_ONE_TILE);
        }
    }

    @Test
    void theNextJobStartsInThatBlockAndTriesTilesIfItIsLong() {
        try (Device device = open("auto")) {
            run(device, 300);
        }
        try (Device device = open("auto")) {
            assertThat(Stream.generate(() -> device.time(graph)).limit(300)).containsOnly(BEST);
            assertThat(FakeDriver.get("compilations")).isEqualTo(KERNELS_OF_ONE_TILE);
            run(device, 2000);
            assertThat(FakeDriver.get("compilations")).isGreaterThan(KERNELS_OF_ONE_TILE);
        }
    }

    @Test
    void slowerLaunchesRepayOtherTilesSooner() {
        FakeDriver.set("nanosPerThread", 1000);
        try (Device device = open("auto")) {
            run(device, 120);
            assertThat(FakeDriver.get("compilations")).isGreaterThan(KERNELS_OF_ONE_TILE);
        }
    }

    @Test
    void aWatchdogDoesNotChangeWhichShapeWins() {
        FakeDriver.set("watchdog", 1);
        try (Device device = open("eager")) {
            run(device, 250);
            assertThat(device.time(graph)).isEqualTo(BEST);
        }
    }

    @Test
    void aBadSettingIsRefused() {
        assertThatThrownBy(() -> open("yes"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageEndingWith("texel.cuda.tuning is \"yes\": give auto or eager");
    }
}
