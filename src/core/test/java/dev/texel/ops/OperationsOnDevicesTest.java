package dev.texel.ops;

import static dev.texel.ops.TestImages.WARP_FILTERS;
import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.awkwardBits;
import static dev.texel.ops.TestImages.noise;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Doubles;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Matrix;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Every operation, filter and border gives the reference's bits. Each kernel can take a driver a second to compile, so
 * by default each choice is made just a few times; {@code -Dtexel.thorough=true} crosses them, on more formats.
 */
class OperationsOnDevicesTest {
    private static final boolean THOROUGH = Boolean.getBoolean("texel.thorough");

    private static final List<Border> BORDERS = List.of(Border.values());

    private static final List<Format> FORMATS = List.of(
            Format.FLOAT,
            Format.RGBA8,
            Format.GREY8,
            Format.DOUBLE,
            new Format(Component.UINT16, 2),
            new Format(Component.FLOAT16, 3),
            new Format(Component.INT8, 4),
            new Format(Component.UINT32, 1),
            new Format(Component.INT64, 2));

    @OnEveryDevice(except = "reference")
    void warpsVerify(Device device) {
        for (int f = 0; f < FORMATS.size(); f++) {
            List<Warp> warps = Catalogue.warps(FORMATS.get(f)).subList(0, 5);
            for (int w = 0; w < warps.size(); w++) {
                for (int i = 0; i < WARP_FILTERS.size(); i++) {
                    Warp warp = warps.get(w).withFilter(WARP_FILTERS.get(i));
                    if (THOROUGH || (f == (2 * w + i) % FORMATS.size() && (w + i) % 2 == 1)) {
                        verify(device, warp.withBorder(BORDERS.get((f + w + i) % BORDERS.size())));
                    }
                }
            }
        }
    }

    @OnEveryDevice(except = "reference")
    void everyBorderVerifies(Device device) {
        Warp turn = Catalogue.warps(Format.FLOAT).getFirst();
        for (Border border : Border.values()) {
            for (Resampling filter : THOROUGH ? WARP_FILTERS : List.of(Resampling.LINEAR)) {
                verify(device, turn.withBorder(border).withFilter(filter));
            }
        }
        verify(device, turn.withFilter(Resampling.CUBIC));
        verify(device, Catalogue.warps(Format.RGBA8).getFirst().withAlpha(Alpha.STRAIGHT));
    }

    @OnEveryDevice(except = "reference")
    void theOtherOperationsVerify(Device device) {
        for (Format format : THOROUGH ? FORMATS : List.of(Format.RGBA8)) {
            Catalogue.others(format).forEach(operation -> verify(device, operation));
        }
        verify(device, Warp.transpose(noise(Format.GREY8, Catalogue.PICTURE)));
        Difference difference =
                Difference.between(noise(Format.FLOAT, Size.of(300, 3), 1), noise(Format.FLOAT, Size.of(300, 3), 2));
        assertThat(difference
                        .summarize(
                                device.limits(), graph -> device.verify(graph).requireIdentical())
                        .differing())
                .isEqualTo(900);
    }

    @OnEveryDevice(except = "reference")
    void operationsOnDatasetsVerifyInChunks(Device device) {
        ChunkExecutor executor = ChunkExecutor.on(
                        device::limits, graph -> device.verify(graph).requireIdentical())
                .withChunkSize(Size.of(16, 16, 4));
        for (Format format : THOROUGH ? FORMATS : List.of(Format.GREY16)) {
            for (Operation operation : Catalogue.onDatasets(format)) {
                assertThat(executor.compute(operation).header()).isEqualTo(operation.header());
            }
        }
    }

    @Test
    void operationsVerifyOnAGpuWithoutDoubles() {
        List<Operation> operations = new ArrayList<>(List.of(Warp.scale(noise(Format.FLOAT, Catalogue.PICTURE), 0.3)));
        for (Format format : THOROUGH ? List.of(Format.RGBA8, Format.DOUBLE) : List.<Format>of()) {
            Catalogue.warps(format)
                    .forEach(warp -> WARP_FILTERS.forEach(filter -> operations.add(warp.withFilter(filter))));
            operations.addAll(Catalogue.others(format));
            operations.addAll(Catalogue.onDatasets(format));
        }
        try (Device device = TestDevices.openLeastOpenCl()) {
            for (Operation operation : operations) {
                verify(device, operation);
                assertThat(device.source(Graph.of(operation.into(operation.newImage()))))
                        .doesNotContain("double");
            }
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "texel.thorough", matches = "true", disabledReason = "slow: set texel.thorough")
    void sumsAndMatricesVerifyOnAGpuWithoutDoubles() {
        Image picture = noise(Format.FLOAT, Size.of(200, 150));
        try (Device device = TestDevices.openLeastOpenCl()) {
            Consumer<Graph> runner = graph -> {
                device.verify(graph).requireIdentical();
                assertThat(device.source(graph)).doesNotContain("double");
            };
            ChunkExecutor.on(device::limits, runner).compute(Warp.resize(picture, Size.of(1, 1)));
            Difference.between(picture, noise(Format.FLOAT, picture.size(), 2)).summarize(device.limits(), runner);
            for (Matrix matrix : List.of(TestMatrices.dense(9, 70), TestMatrices.sparse(9, 200, row -> 20 * row))) {
                try (var product = MatrixProduct.ofDoubles(matrix)) {
                    Doubles x = Doubles.of(TestMatrices.vector(matrix.columns()));
                    runner.accept(Graph.of(product.task(x, Doubles.allocate(matrix.rows()))));
                }
            }
            Doubles b = Doubles.of(TestMatrices.vector(36));
            try (var solver = ConjugateGradients.of(TestMatrices.laplacian(6, 1), b, Doubles.allocate(36))) {
                assertThat(solver.solve(runner).relativeResidual()).isLessThanOrEqualTo(1e-9);
            }
        }
    }

    /** Verification takes any NaN for any other, so this compares the bytes. */
    @OnEveryDevice
    void copiesKeepEveryBit(Device device) {
        List<Format> formats = List.of(new Format(Component.FLOAT16, 2), new Format(Component.INT64, 3));
        for (Format format : THOROUGH ? TestImages.ALL_FORMATS : formats) {
            Image source = awkwardBits(format, Catalogue.PICTURE);
            assertSameBits(Warp.rotate(source, 0).run(device), source, device);
        }
    }

    @OnEveryDevice(except = "reference")
    void aNewAngleOrSizeNeedsNoNewKernel(Device device) {
        Warp.rotate(noise(Format.FLOAT, Size.of(32, 32)), 10).run(device).close();
        long compilations = device.statistics().compilations();
        Warp.rotate(noise(Format.FLOAT, Size.of(51, 17)), -77)
                .expanded()
                .run(device)
                .close();
        Warp.transform(noise(Format.FLOAT, Size.of(9, 80)), Transform.affine(2, 1, 0, 0, 3, 1))
                .run(device)
                .close();
        assertThat(device.statistics().compilations()).isEqualTo(compilations);
    }

    private static void verify(Device device, Operation operation) {
        Graph graph = Graph.of(operation.into(operation.newImage()).named(operation + " of " + operation.format()));
        device.verify(graph).requireIdentical();
    }
}
