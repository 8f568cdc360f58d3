package dev.texel.ct;

import static dev.texel.ct.Scans.dot;
import static dev.texel.ct.Scans.relativeError;
import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Calibration;
import dev.texel.data.Dimension;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProjectorTest {
    private final Device reference = TestDevices.shared("reference");

    /** A source that notes what is read of it. */
    private record Watched(Image image, List<Region> reads) implements Source {
        Watched(Image image) {
            this(image, new CopyOnWriteArrayList<>());
        }

        @Override
        public Header header() {
            return image.header();
        }

        @Override
        public void read(int frame, Region region, Image target) {
            reads.add(region);
            image.read(frame, region, target);
        }
    }

    /** Each further kind of scan compiles further kernels. */
    static List<Scans> kinds() {
        return Boolean.getBoolean("texel.thorough")
                ? List.of(Scans.values())
                : List.of(Scans.SHORT_AND_SHIFTED, Scans.LAMINOGRAPHY);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aSphereHasItsExactShadowAndTheBackProjectionIsNearlyTheAdjoint(Scans kind) {
        Projector projector = kind.projector(32, 8);
        Scan scan = projector.scan();
        Spheres sphere = Spheres.of(new Spheres.Sphere(1.3, -0.9, 0.6, 5.5, 0.25));
        Image voxels = sphere.voxels(scan, projector.volume());
        Image exact = sphere.projections(scan);
        Image projected = projector.forward(voxels).run(reference);

        // Voxels and their interpolation blur the rim by half a voxel, of a radius of 11. They neither move the shadow
        // nor change its mass.
        assertThat(relativeError(projected, exact)).isLessThan(0.5 / 11);
        for (int view = 0; view < scan.views(); view++) {
            double[] actual = moments(projected, view);
            double[] expected = moments(exact, view);
            assertThat(actual[0] / expected[0]).as("mass").isCloseTo(1, within(0.01));
            assertThat(actual[1]).as("column").isCloseTo(expected[1], within(0.05));
            assertThat(actual[2]).as("row").isCloseTo(expected[2], within(0.05));
        }
        assertThat(dot(voxels, projector.back(exact).run(reference)) / dot(projected, exact))
                .isCloseTo(1, within(0.003));
    }

    @Test
    void theWeightOfDistanceIsTheSquareOfTheMagnificationOverTheOrigins() {
        for (Scans kind : List.of(Scans.PARALLEL, Scans.FAN, Scans.CONE)) {
            Projector projector = kind.projector(8, 3);
            Scan scan = projector.scan();
            Header ones = scan.projections().withCalibration(new Calibration(1, 1));
            double expected = 0;
            for (int view = 0; view < scan.views(); view++) {
                expected += Math.pow(scan.project(view, 5, -3, 2)[2] / scan.project(view, 0, 0, 0)[2], 2);
            }
            assertThat(projector.backByDistance(Image.of(ones)).run(reference).getDouble(6, 2, 4))
                    .as("%s", kind)
                    .isCloseTo(expected, within(1e-5));
        }
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void neitherChunksNorBatchesChangeABit(Scans kind) {
        Projector projector = kind.projector(12, 9);
        Image voxels = noise(Format.FLOAT, projector.volume().size());
        Image pixels = noise(Format.FLOAT, projector.scan().projections().size());
        for (Operation operation : List.of(projector.forward(voxels), projector.back(pixels))) {
            Image whole = operation.newImage();
            reference.run(operation.into(whole));
            ChunkExecutor tight = ChunkExecutor.on(reference).withMemory(20_000).withThreads(1);
            assertSameBits(tight.withChunkSize(Size.of(99, 99, 7)).compute(operation), whole, "slabs of " + operation);
            assertSameBits(
                    tight.withMemory(6_000).withChunkSize(Size.of(10, 5, 9)).compute(operation),
                    whole,
                    "boxes of " + operation);
        }
    }

    @OnEveryDevice(except = "reference")
    void everyKernelVerifies(Device device) {
        List<Scans> kinds = TestDevices.isThorough(device) ? List.of(Scans.values()) : List.of(Scans.TILTED);
        ChunkExecutor verifying =
                ChunkExecutor.on(device::limits, graph -> device.verify(graph).requireIdentical());
        for (Scans kind : kinds) {
            for (int side : TestDevices.isThorough(device) ? new int[] {2, 5, 20} : new int[] {4}) {
                Projector projector = kind.projector(side, 6);
                Image voxels = noise(Format.FLOAT, projector.volume().size());
                Operation both = projector.back(projector.forward(voxels));
                assertSameBits(verifying.compute(both), both.run(reference), kind);
            }
        }
    }

    @Test
    void aSlabReadsOnlyItsRowsAndAFewViewsAtATime() {
        Projector projector = Scans.CONE.projector(32, 40);
        Watched file = new Watched(Image.of(projector.scan().projections()));
        Operation back = projector.back(file);
        Header slab = Header.of(Format.FLOAT, Size.of(32, 32, 2));
        ChunkExecutor.on(reference)
                .withMemory(100_000)
                .compute(Operation.of("slab", slab, chunk -> chunk.pixels(back, 0, Region.at(0, 0, 20, slab.size()))));

        // These slices are 5 and 6 voxels from the middle, and magnified from 0.78 to 1.38 times as much as the axis.
        assertThat(file.reads()).allSatisfy(read -> {
            assertThat(read.y()).isEqualTo(23);
            assertThat(read.height()).isEqualTo(7);
            assertThat(read.depth()).isLessThan(4);
        });
        assertThat(file.reads().stream().mapToInt(Region::depth).sum()).isEqualTo(40);
    }

    @Test
    void aLargeScanIsCutIntoFewSlabsForManyThreads() {
        Scan scan = Scan.cone(Size.of(2048, 2048), 2, 8192, 16_384, Scan.evenAngles(360, 360));
        Source unread = Operation.of("zeros", scan.projections(), _ -> (_, _, _) -> Float4.ZERO);
        List<Region> chunks = new CopyOnWriteArrayList<>();
        ChunkExecutor.on(reference::limits, _ -> {})
                .withMemory(8L << 30)
                .withThreads(16)
                .run(Projector.of(scan, scan.volume()).back(unread), (_, region, _) -> {
                    chunks.add(region);
                    assertThat(region.width() * region.height()).isEqualTo(2048 * 2048);
                });
        assertThat(chunks).hasSizeBetween(8, 256);
    }

    @Test
    void aSinogramMayHaveMoreViewsThanATextureHasLayers() {
        int views = 2501;
        Scan scan = Scan.parallel(Size.of(8, 1), 1, Scan.evenAngles(views, 170));
        Header ones = Header.of(Format.GREY8, Size.of(8, views)).withCalibration(new Calibration(1, 1));
        Image slice =
                Projector.of(scan, scan.volume()).backByDistance(Image.of(ones)).run(reference);
        assertThat(slice.get(3, 4, 0)).isEqualTo(views);
    }

    @Test
    void aFarSourceCostsNoPrecision() {
        Size detector = Size.of(12, 12);
        Scan parallel = Scan.parallel(detector, 1, Scan.evenAngles(7, 360));
        Scan cone = Scan.cone(detector, 1, 1e9, 1e9, parallel.angles());
        Image voxels = noise(Format.FLOAT, Size.of(8, 8, 8));
        Image pixels = Projector.of(parallel, voxels.header()).forward(voxels).run(reference);
        assertThat(relativeError(
                        Projector.of(cone, voxels.header()).forward(voxels).run(reference), pixels))
                .isLessThan(1e-3);
        assertThat(relativeError(
                        Projector.of(cone, voxels.header()).back(pixels).run(reference),
                        Projector.of(parallel, voxels.header()).back(pixels).run(reference)))
                .isLessThan(1e-3);
    }

    @Test
    void eachFrameIsProjectedAlone() {
        Projector projector = Scans.CONE.projector(8, 4);
        Image series = noise(Format.FLOAT, Size.of(8, 8, 14))
                .withHeader(projector.volume().withLength(Dimension.TIME, 2));
        Image both = projector.forward(series).run(reference);
        Image second = projector.forward(series.crop(0, 0, 7, Size.of(8, 8, 7))).run(reference);
        assertThat(both.header().axes()).isEqualTo("TZYX");
        assertSameBits(both.crop(0, 0, 4, second.size()), second, "the second frame");
    }

    @Test
    void refusesWhatCannotBeProjected() {
        Scan scan = Scans.CONE.scan(8, 4);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Projector.of(scan, scan.volume(Size.of(8, 8, 8), 10)))
                .withMessageContaining("reaches the source");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Projector.of(scan, scan.volume()).back(Image.of(Format.FLOAT, 12, 10, 5)))
                .withMessageContaining("12 x 10 x 4");
    }

    /** Returns the sum of a view, and the column and row of its centre of mass. */
    private static double[] moments(Image projections, int view) {
        double[] sums = new double[3];
        for (int row = 0; row < projections.height(); row++) {
            for (int column = 0; column < projections.width(); column++) {
                double value = projections.get(column, row, view);
                sums[0] += value;
                sums[1] += value * column;
                sums[2] += value * row;
            }
        }
        return new double[] {sums[0], sums[1] / sums[0], sums[2] / sums[0]};
    }
}
