package dev.texel.ops;

import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.DeviceMemoryException;
import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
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
            assertChunksAgree(warp.withFilter(Resampling.LINEAR).withBorder(border), limits(Long.MAX_VALUE, 15));
        }
    }

    @Test
    void aPartHasTheStoredNumbersOfItsFrameInAnyChunks() {
        Image movie = Image.of(Header.of(Format.GREY8, Size.of(4, 3)).withLength(Dimension.TIME, 2));
        movie.setInt(3, 2, 1, 7);
        Region region = new Region(1, 1, 0, 3, 2, 1);

        Image part = ChunkExecutor.onHost().withChunkSize(Size.of(2, 1)).compute(Operation.ofPart(movie, 1, region));

        assertThat(part.header()).isEqualTo(Header.of(Format.GREY8, Size.of(3, 2)));
        assertThat(part.getInt(2, 1)).isEqualTo(7);
        assertThatThrownBy(() -> Operation.ofPart(movie, 2, region)).isInstanceOf(IndexOutOfBoundsException.class);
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
        int refused = 3;
        assertThat(graphs).as("two eighths, a quarter and a half").hasSize(refused + 4);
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

    @Test
    void memoryFollowsTheBudget() {
        Source stack = new Counting(
                Header.of(Format.GREY16, Size.of(40, 30, 50)).withGeometry(Geometry.ofSpacing(1, 1, 3, "um")));
        AtomicLong largest = new AtomicLong();
        Operation deskew = Warp.deskew(stack, 30).toCoverslip();
        AtomicLong pixels = new AtomicLong();
        ChunkExecutor.on(reference).withMemory(20_000).withThreads(2).run(deskew, (_, region, chunk) -> {
            largest.accumulateAndGet(chunk.byteSize(), Math::max);
            pixels.addAndGet(region.count());
        });
        assertThat(pixels).hasValue(deskew.size().count());
        assertThat(largest.get() + ((Counting) stack).largest.get()).isLessThanOrEqualTo(20_000);
    }

    @OnEveryDevice
    void batchesTakeTheMemoryOfOne(Device device) {
        Image stack = noise(Format.FLOAT, Size.of(8, 8, 50));
        Set<Image> targets = new HashSet<>();
        Source file = new Source() {
            @Override
            public Header header() {
                return stack.header();
            }

            @Override
            public void read(int frame, Region region, Image target) {
                targets.add(target);
                stack.read(frame, region, target);
            }
        };
        Image expected = TestImages.image(Format.FLOAT, Size.of(8, 8), (x, y, _) -> {
            float sum = 0;
            for (int z = 0; z < stack.depth(); z++) {
                sum += stack.get(x, y, z);
            }
            return Double4.all(sum);
        });

        Image summed = ChunkExecutor.on(device).withMemory(1000).withThreads(1).compute(sumOfSlices(file));
        assertSameBits(summed, expected, "under a budget");
        assertThat(targets).hasSize(1);

        for (Source source : List.of(file, stack)) {
            Graph graph = Graph.of(sumOfSlices(source).into(summed));
            device.run(graph);
            device.run(graph);
            assertSameBits(summed, expected, "as a task that runs twice");
        }
        assertThat(sumOfSlices(stack).workingBytes()).isEqualTo(stack.byteSize() + summed.byteSize());
    }

    private static Operation sumOfSlices(Source stack) {
        return Operation.of("sum", Header.of(Format.FLOAT, Size.of(8, 8)), chunk -> {
            Region region = chunk.region();
            Image sums = chunk.scratch(Format.FLOAT, Size.of(region.width(), region.height()));
            IntStream.range(0, stack.header().size().depth())
                    .forEach(z -> chunk.batch(() -> {
                        Chunk.Reader slice = chunk.pixels(stack, 0, Region.at(region.x(), region.y(), z, sums.size()));
                        chunk.runFirst(Task.fill(
                                sums,
                                (x, y) -> (z == 0 ? 0 : sums.get(x, y))
                                        + (float) slice.getDouble4(x, y, 0).x()));
                    }));
            return (x, y, _) -> sums.getBits4(x, y);
        });
    }

    @Test
    void aCropOfAFileReadsNoMoreThanItself() {
        Counting huge = new Counting(Header.of(Format.GREY16, Size.of(100_000, 100_000, 1000)));
        run(Warp.crop(huge, new Region(500, 600, 700, 10, 10, 2)));
        assertThat(huge.total).hasValue(10 * 10 * 2 * 2);
    }

    @Test
    void aStackIsCutIntoWholeSlicesOfWhichFewAreReadTwice() {
        Counting stack = new Counting(Header.of(Format.GREY16, Size.of(2048, 512, 400)));
        List<Region> regions = new CopyOnWriteArrayList<>();
        Operation shear = Warp.transform(stack, Transform.affine(1, 0, 0, 0, 0, 1, 1.7, 0, 0, 0, 1, 0))
                .expanded();
        ChunkExecutor.on(reference::limits, _ -> {})
                .withMemory(1 << 30)
                .withThreads(4)
                .run(shear, (_, region, _) -> regions.add(region));
        assertThat(regions).hasSizeGreaterThan(8).allMatch(region -> region.width() == 2048);
        assertThat(stack.total.get()).isLessThan(2 * stack.header().size().count() * 4 / 3);
    }

    @Test
    void aChainThatNeedsLongColumnsIsNotCutIntoSingleRows() {
        Header header = Header.of(Format.GREY16, Size.of(2048, 2048, 1000))
                .withGeometry(Geometry.ofSpacing(0.104, 0.104, 0.4, "um"));
        Counting stack = new Counting(header);
        Operation overview = Projection.MAX.along(Warp.deskew(stack, 32.45).toCoverslip(), Axis.Z);
        ChunkExecutor.on(reference::limits, _ -> {})
                .withMemory(1 << 30)
                .withThreads(1)
                .run(overview, (_, _, _) -> {});
        // Strips along x would fit if there were 16, and a file is then read 16 times, since each row has all of them.
        assertThat(stack.total.get()).isLessThan(16 * 2 * header.size().count());
    }

    @ParameterizedTest
    @EnumSource(names = {"AREA", "LINEAR"})
    void aHorizonDoesNotStopTheStreaming(Resampling filter) {
        Warp floor = Warp.transform(
                noise(Format.GREY8, Size.of(100, 100)), Transform.perspective(1, 0, 0, 0, 1, 0, 0, 0.02, 1));
        assertChunksAgree(floor.withFilter(filter), memory(9000));
        assertThat(graphs).hasSizeLessThan(100);
    }

    @Test
    void aFieldWithAHoleStillStreams() {
        Header grid = Header.of(Format.FLOAT, Size.of(12, 12, 12)).withGeometry(Geometry.ofSpacing(1, 1, 1, "mm"));
        Image field = noise(new Format(Component.FLOAT32, 3), grid.size());
        field.setDouble(5, 5, 5, Double.NaN);
        assertChunksAgree(
                Warp.resample(noise(Format.FLOAT, grid.size()).withHeader(grid), grid)
                        .displacedBy(field),
                memory(6000));
    }

    @Test
    void stacksOfStacksAreNotFusedIntoOneHugeKernel() {
        Image picture = noise(Format.FLOAT, Size.of(4, 4));
        Source sum = ImageStack.sum(List.of(picture, ImageStack.sum(List.of(picture, picture))));
        ChunkExecutor.on(reference::limits, this::record).compute(sum);
        assertThat(graphs.getFirst().tasks()).hasSize(2);
    }

    @Test
    void stepsThatWorkPixelByPixelAreOneTaskAndOtherIntermediatesStayInTheGraph() {
        Operation grey = Colours.convert(
                Warp.rotate(noise(Format.RGB8, Catalogue.PICTURE), 30), Format.GREY8, Scaling.KEEP_WHITE);
        ChunkExecutor executor = ChunkExecutor.on(reference::limits, this::record);
        executor.compute(Colours.convert(grey, Format.FLOAT, Scaling.KEEP_WHITE));
        executor.compute(Warp.scale(grey, 0.5));
        assertThat(graphs).map(graph -> graph.tasks().size()).containsExactly(1, 2);
    }

    @OnEveryDevice
    void aChainOfAnyLengthRuns(Device device) {
        Image picture = noise(Format.GREY8, Size.of(5, 4));
        Source chain = picture;
        for (int step = 0; step < 20; step++) {
            chain = Colours.convert(chain, step % 2 == 0 ? Format.GREY16 : Format.GREY8, Scaling.KEEP_WHITE);
        }
        assertSameBits(ChunkExecutor.on(device).compute(chain), picture, device);
    }

    @Test
    void memoryThatIsKeptServesTheNextRunAndMakesWayForAnotherSize() {
        ChunkExecutor executor = ChunkExecutor.on(reference).keepingMemory();
        List<Image> lent = new ArrayList<>();
        for (int side : new int[] {8, 8, 9}) {
            executor.run(Image.of(Format.GREY8, side, side), (_, _, chunk) -> lent.add(chunk));
        }
        assertThat(lent.get(1)).isSameAs(lent.get(0));
        assertThatThrownBy(() -> lent.getFirst().get(0, 0)).hasMessageContaining("closed");
        executor.releaseMemory();
        assertThatThrownBy(() -> lent.getLast().get(0, 0)).hasMessageContaining("closed");
    }

    @Test
    void progressRisesToOne() {
        List<Double> fractions = new CopyOnWriteArrayList<>();
        Image movie = Image.of(Header.of(Format.GREY8, Size.of(8, 8)).withLength(Dimension.TIME, 3));
        ChunkExecutor.on(reference)
                .withChunkSize(Size.of(8, 3))
                .withProgress(fractions::add)
                .compute(Warp.transpose(movie));
        assertThat(fractions).hasSize(9).isSorted().endsWith(1.0);
    }

    @Test
    void aFailureEndsTheRunAndIsThrownAsItIs() {
        AtomicInteger calls = new AtomicInteger();
        Image movie = Image.of(Header.of(Format.GREY8, Size.of(2, 2)).withLength(Dimension.TIME, 1000));
        assertThatThrownBy(() -> ChunkExecutor.on(reference).withThreads(3).run(movie, (_, _, _) -> {
                    calls.incrementAndGet();
                    throw new IllegalStateException("the disk is full");
                }))
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("the disk is full");
        assertThat(calls).hasValueBetween(1, 3);
    }

    @Test
    void aBudgetThatNoPixelFitsIsAnError() {
        Warp warp = Warp.resize(new Counting(Header.of(Format.FLOAT, Catalogue.PICTURE)), Size.of(1, 1));
        assertThatThrownBy(() -> ChunkExecutor.on(reference).withMemory(1000).compute(warp))
                .hasMessageContaining("needs 6,840 bytes of input, and that is past the memory budget");
    }

    @Test
    void onlyStepsThatWorkPixelByPixelMayWriteTheirOwnSource() {
        Image picture = noise(Format.GREY8, Catalogue.PICTURE);
        Operation doubled = ImageStack.sum(List.of(picture, picture));
        Image expected = run(doubled);
        ChunkExecutor inChunks = ChunkExecutor.on(reference).withChunkSize(Size.of(9, 9));
        inChunks.run(doubled, picture);
        assertSameBits(picture, expected, doubled);
        assertThatThrownBy(() -> inChunks.run(Warp.flip(doubled, Axis.X), picture))
                .hasMessageContaining("its own source");
    }

    /** Zeros that are stored nowhere, and a count of the bytes that are asked for. */
    private record Counting(Header header, AtomicLong total, AtomicLong largest) implements Source {
        Counting(Header header) {
            this(header, new AtomicLong(), new AtomicLong());
        }

        @Override
        public void read(int frame, Region region, Image target) {
            total.addAndGet(target.byteSize());
            largest.accumulateAndGet(target.byteSize(), Math::max);
        }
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
