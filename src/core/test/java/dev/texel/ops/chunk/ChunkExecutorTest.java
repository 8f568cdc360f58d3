package dev.texel.ops.chunk;

import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.DeviceMemoryException;
import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import dev.texel.ops.Border;
import dev.texel.ops.Catalogue;
import dev.texel.ops.Difference;
import dev.texel.ops.Operation;
import dev.texel.ops.Resampling;
import dev.texel.ops.TestImages;
import dev.texel.ops.Warp;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ChunkExecutorTest {
    private final Device reference = TestDevices.shared("reference");
    private final List<Graph> graphs = new ArrayList<>();

    private static Limits memory(long bytes) {
        return limits(bytes, Integer.MAX_VALUE);
    }

    private static Limits limits(long bytes, int side) {
        return new Limits(bytes, side, side, side, side, side, 1, side);
    }

    @ParameterizedTest
    @EnumSource
    void warpsThatOutgrowTheMemoryKeepTheirBits(Border border) {
        for (Warp warp : Catalogue.warps(Format.FLOAT)) {
            for (Resampling filter : TestImages.WARP_FILTERS) {
                assertChunksAgree(
                        warp.withFilter(filter).withBorder(border),
                        memory(warp.size().dimensions() == 3 ? 16_000 : 5000));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CONSTANT", "CLAMP", "MIRROR"})
    void texturesThatOutgrowTheDeviceKeepTheirBits(Border border) {
        for (Warp warp : Catalogue.warps(Format.RGB8)) {
            assertChunksAgree(warp.withBorder(border), limits(Long.MAX_VALUE, 15));
        }
    }

    @Test
    void theOtherOperationsKeepTheirBits() {
        for (Format format : List.of(Format.GREY16, new Format(Component.FLOAT64, 4))) {
            for (Operation operation : Catalogue.others(format)) {
                assertChunksAgree(operation, memory(800L * format.pixelBytes()));
            }
        }
    }

    @Test
    void aSummaryOfDifferencesIsTheSameInChunks() {
        Size size = Size.of(700, 5);
        Difference difference = Difference.between(noise(Format.FLOAT, size, 1), noise(Format.FLOAT, size, 2));
        assertThat(difference.summarize(memory(3000), this::record)).isEqualTo(difference.summarize(reference));
        assertThat(graphs).hasSizeGreaterThan(size.height());
    }

    @Test
    void whatFitsIsOneGraph() {
        Warp warp = Warp.rotate(noise(Format.GREY8, Size.of(10, 10)), 30);
        warp.run(warp.newImage(), limits(300, 10), this::record);
        assertThat(graphs).hasSize(1);
    }

    @Test
    void aDeviceThatRunsOutOfMemoryGetsSmallerChunks() {
        Warp warp = Warp.rotate(noise(Format.FLOAT, Catalogue.PICTURE), 30);
        Image chunked = warp.newImage();
        warp.run(chunked, reference.limits(), graph -> {
            graphs.add(graph);
            if (graphs.size() <= 3) {
                throw new DeviceMemoryException("this device", 2, 1);
            }
            reference.run(graph);
        });
        assertThat(graphs).hasSize(3 + 3);
        assertSameBits(chunked, run(warp), warp);
    }

    @Test
    void limitsThatNoPixelFitsAreAnError() {
        Warp warp = Warp.resize(noise(Format.FLOAT, Catalogue.PICTURE), Size.of(1, 1));
        assertThatExceptionOfType(DeviceException.class)
                .isThrownBy(() -> warp.run(warp.newImage(), memory(1000), reference::run))
                .withMessageContaining("one pixel of resize needs 6,844 bytes");
    }

    @OnEveryDevice(except = "reference")
    void chunksVerifyAndHaveTheBitsOfOnePiece(Device device) {
        Warp warp = Catalogue.warps(Format.FLOAT).getFirst().withBorder(Border.MIRROR);
        Image chunked = warp.newImage();
        warp.run(chunked, memory(8000), graph -> device.verify(graph).requireIdentical());
        assertSameBits(chunked, warp.run(device), device);
    }

    private void assertChunksAgree(Operation operation, Limits limits) {
        graphs.clear();
        Image chunked = operation.newImage();
        operation.run(chunked, limits, this::record);
        assertThat(graphs).as("chunks of %s", operation).hasSizeGreaterThan(1);
        assertSameBits(chunked, run(operation), operation);
    }

    private void record(Graph graph) {
        graphs.add(graph);
        reference.run(graph);
    }
}
