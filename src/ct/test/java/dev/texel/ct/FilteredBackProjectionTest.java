package dev.texel.ct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.texel.ct.Spheres.Sphere;
import dev.texel.ct.geometry.Vec3;
import dev.texel.ct.geometry.VoxelGrid;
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
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class FilteredBackProjectionTest {
    private static final double VOXEL = 0.3;
    private static final Size DETECTOR = Size.of(56, 20);

    /** Their radii are 4 to 6 voxels, and they lie near the middle plane. */
    private static final Spheres SPHERES = Spheres.of(
            new Sphere(3.71, 1.13, 0.14, 1.8, 1),
            new Sphere(-3.08, 3.15, -0.37, 1.5, 0.5),
            new Sphere(-1.16, -4.49, 0.46, 1.3, 2));

    private static Scan parallel(double... degrees) {
        return Scan.parallel(DETECTOR, VOXEL, degrees);
    }

    /** Its fan is 12° wide. A short scan's error off the middle plane grows with the cone's angle. */
    private static Scan cone(double... degrees) {
        return Scan.cone(DETECTOR, 2.5 * VOXEL, 80, 200, degrees);
    }

    /** Its fan is 24° wide. */
    private static Scan wideCone(double... degrees) {
        return Scan.cone(DETECTOR, 2.5 * VOXEL, 40, 100, degrees);
    }

    private static Scan fan(double... degrees) {
        return Scan.fan(DETECTOR, 1, 20, 30, degrees).withPixelSize(1.5 * VOXEL, VOXEL);
    }

    /** Returns angles with its end, three times as dense at the start as at the end, partly repeated, and shuffled. */
    private static double[] uneven(int views, double from, double arc) {
        double[] even = DoubleStream.concat(DoubleStream.of(Scan.evenAngles(views, 1)), DoubleStream.of(1, 0.25, 0.25))
                .map(t -> from + arc * (t + t * t) / 2)
                .toArray();
        Random random = new Random(1);
        for (int i = even.length - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            double swapped = even[i];
            even[i] = even[other];
            even[other] = swapped;
        }
        return even;
    }

    static Stream<Arguments> scans() {
        return Stream.concat(
                Stream.of(
                        argumentSet(
                                "parallel, uneven",
                                parallel(uneven(60, -70, 250)).withCentre(29.3)),
                        argumentSet(
                                "parallel, axis near an edge",
                                parallel(Scan.evenAngles(91, 360)).withCentre(8.4)),
                        argumentSet("cone", wideCone(Scan.evenAngles(72, 360))),
                        argumentSet(
                                "cone, short and backwards",
                                cone(uneven(70, 100, -215)).shifted(0.4, 1.3))),
                Boolean.getBoolean("texel.thorough") ? furtherScans() : Stream.empty());
    }

    private static Stream<Arguments> furtherScans() {
        return Stream.of(
                argumentSet("parallel", parallel(Scan.evenAngles(48, 180)).withCentre(29.3)),
                argumentSet("fan, short", fan(Scan.evenAngles(60, 226)).withCentre(26.2)),
                argumentSet("cone, tilted", cone(Scan.evenAngles(60, 240)).tilted(6, -14, 15)),
                argumentSet("parallel, 250°", parallel(Scan.evenAngles(61, -250))),
                argumentSet("parallel, with its end", parallel(uneven(60, -70, 180))),
                argumentSet(
                        "parallel, rolled", parallel(Scan.evenAngles(48, 180)).tilted(-8, 0, 0)),
                argumentSet("fan", fan(Scan.evenAngles(72, 360)).withCentre(26.2)),
                argumentSet("cone, uneven", cone(uneven(90, 10, 360)).shifted(0.4, 1.3)),
                argumentSet("cone, short", cone(Scan.evenAngles(56, 192)).withCentre(28.7)),
                argumentSet("cone, 310°", cone(Scan.evenAngles(70, 310))),
                argumentSet(
                        "cone, axis near an edge",
                        cone(Scan.evenAngles(96, 360)).withCentre(46.6)),
                argumentSet(
                        "cone, on its side",
                        Scan.cone(Size.of(20, 56), 2.5 * VOXEL, 40, 100, Scan.evenAngles(72, 360))
                                .tilted(90, 0, 0)));
    }

    @ParameterizedTest
    @MethodSource("scans")
    void findsEachSpheresPlaceAndDensity(Scan scan) {
        Header volume = scan.volume(Size.of(48, 48, 17), VOXEL);

        assertSpheres(scan, compute(FilteredBackProjection.of(scan).reconstruct(SPHERES.projections(scan), volume)));
    }

    /** Parker's weights pair rays that lie on one line only in the middle plane, so here the method itself errs. */
    @Test
    void aShortScanOfAWideConeIsWhatTheTextbookGives() {
        Scan scan = wideCone(Scan.evenAngles(56, 206));
        Header header = scan.volume(Size.of(48, 48, 17), VOXEL);
        Image views = SPHERES.projections(scan);
        Image ours = compute(FilteredBackProjection.of(scan).reconstruct(views, header));
        Image plain = new PlainFdk(40, VOXEL, Math.toRadians(206)).reconstruct(views, header);

        for (Sphere sphere : SPHERES.spheres()) {
            Found found = find(sphere, scan, ours);
            Found expected = find(sphere, scan, plain);
            // The texture unit rounds each place on the detector by up to 1/512 of a pixel.
            assertThat(found.shift().minus(expected.shift()).length()).isLessThan(1.0 / 512);
            assertThat(found.density() / expected.density()).isCloseTo(1, within(1.0 / 512));
            assertThat(found.density() / sphere.density()).isCloseTo(1, within(0.01));
        }
    }

    @Test
    void filtersKeepDensitiesAndLowerTheNoiseInTurn() {
        Scan scan = Scan.parallel(Size.of(56, 1), 1, Scan.evenAngles(48, 180));
        Image disc = Spheres.of(new Sphere(2, 1, 0, 20, 1)).projections(scan);
        Image noise = Image.of(scan.projections());
        Random random = new Random(1);
        for (int i = 0; i < 56 * 48; i++) {
            noise.set(i % 56, 0, i / 56, (float) random.nextGaussian());
        }
        double last = Double.POSITIVE_INFINITY;
        for (RampFilter filter : RampFilter.values()) {
            FilteredBackProjection method = FilteredBackProjection.of(scan).withFilter(filter);
            assertThat(compute(method.reconstruct(disc)).get(28, 28, 0)).isCloseTo(1, within(0.01f));
            Image grain = compute(method.reconstruct(noise, scan.volume()));
            assertThat(Scans.dot(grain, grain)).isLessThan(0.8 * last);
            last = Scans.dot(grain, grain);
        }
    }

    @ParameterizedTest
    @EnumSource
    void hasItsSpectrum(RampFilter filter) {
        for (double frequency : new double[] {0, 0.1, 0.3, 0.5}) {
            double sum = 0;
            for (int lag = -10_000; lag <= 10_000; lag++) {
                sum += filter.tap(lag) * Math.cos(2 * Math.PI * frequency * lag);
            }
            double expected = switch (filter) {
                case RAMP -> frequency;
                case SHEPP_LOGAN -> Math.sin(Math.PI * frequency) / Math.PI;
                case HANN -> frequency * Math.pow(Math.cos(Math.PI * frequency), 2);
            };
            assertThat(sum).isCloseTo(expected, within(2e-5)); // the taps that are left out sum to 1 / (π² 10,000)
        }
    }

    @Test
    void leavesTheCornersEmpty() {
        Scan scan = Scan.parallel(Size.of(64, 1), 1, Scan.evenAngles(200, 180));

        Image slice = compute(FilteredBackProjection.of(scan)
                .withFilter(RampFilter.HANN)
                .reconstruct(Spheres.of(new Sphere(1, 0, 0, 28, 1)).projections(scan)));

        assertThat(slice.get(0, 0, 0)).isCloseTo(0, within(0.01f));
        assertThat(slice.get(63, 5, 0)).isCloseTo(0, within(0.01f));
    }

    @Test
    void keepsTheValuesOfSlicesInTheOuterHalfOfARow() {
        Scan scan = Scan.parallel(Size.of(32, 1), 1, Scan.evenAngles(40, 180));
        Image projections = Spheres.of(new Sphere(0, 0, 0, 12, 1)).projections(scan);

        Image slices =
                compute(FilteredBackProjection.of(scan).reconstruct(projections, scan.volume(Size.of(2, 2, 4), 0.25)));

        assertThat(new float[] {slices.get(0, 0, 0), slices.get(0, 0, 3)})
                .containsExactly(new float[] {1, 1}, within(0.01f));
    }

    /** What lies outside can only be guessed, and the less well the more there is. */
    @ParameterizedTest
    @CsvSource({"0,33,0.01", "0,36,0.015", "8,30,0.025", "0,48,0.08"})
    void keepsTheDensityOfAnObjectThatIsWiderThanTheDetector(double x, double radius, float error) {
        Scan scan = Scan.parallel(Size.of(64, 1), 1, Scan.evenAngles(100, 180));

        Image slice = compute(FilteredBackProjection.of(scan)
                .reconstruct(Spheres.of(new Sphere(x, 0, 0, radius, 1)).projections(scan)));

        for (int column = 16; column < 61; column++) {
            assertThat(slice.get(column, 32, 0)).as("column %d", column).isCloseTo(1, within(error));
        }
    }

    @Test
    void takesASinogramOfIntegersAndMendsWhatIsNotFinite() {
        Scan scan = Scan.parallel(Size.of(16, 1), 1, Scan.evenAngles(12, 180));
        Image integers = Image.of(Format.GREY16, 16, 12);
        Image floats = Image.of(scan.projections());
        for (int i = 0; i < 16 * 12; i++) {
            integers.setInt(i % 16, i / 16, i);
            floats.set(i % 16, 0, i / 16, i % 50 == 7 ? Float.NaN : i == 40 ? Float.POSITIVE_INFINITY : (float) i);
        }
        FilteredBackProjection method = FilteredBackProjection.of(scan);

        assertThat(bits(compute(method.reconstruct(floats)))).isEqualTo(bits(compute(method.reconstruct(integers))));
    }

    @Test
    void streamsWithTheSameBits() {
        Scan scan = cone(Scan.evenAngles(24, 220)).withCentre(26.1);
        Operation volume = FilteredBackProjection.of(scan)
                .reconstruct(SPHERES.projections(scan), scan.volume(Size.of(30, 30, 16), VOXEL));
        int[] chunks = {0};

        Image streamed = ChunkExecutor.on(TestDevices.shared("cpu"))
                .withMemory(40_000)
                .withProgress(_ -> chunks[0]++)
                .compute(volume);

        assertThat(chunks[0]).isGreaterThan(1);
        assertThat(bits(streamed)).isEqualTo(bits(compute(volume)));
    }

    @Test
    void aLargeConeIsCutIntoFewSlabsAndReadLessThanTwice() {
        Scan scan = Scan.cone(Size.of(768, 768), 2, 2178, 4356, Scan.evenAngles(720, 360)); // 20° wide
        AtomicLong read = new AtomicLong();
        Source file = new Source() {
            @Override
            public Header header() {
                return scan.projections().withFormat(Format.GREY16);
            }

            @Override
            public void read(int frame, Region region, Image target) {
                read.addAndGet(region.count());
            }
        };
        List<Region> chunks = new CopyOnWriteArrayList<>();
        ChunkExecutor.on(ChunkExecutor.onHost()::limits, _ -> {})
                .withMemory(2L << 30)
                .withThreads(16)
                .run(FilteredBackProjection.of(scan).reconstruct(file), (_, region, _) -> chunks.add(region));

        assertThat(chunks).hasSizeLessThanOrEqualTo(8).allMatch(slab -> slab.width() * slab.height() == 768 * 768);
        assertThat(read).hasValueLessThan(2 * file.header().size().count());
    }

    @OnEveryDevice(except = "reference")
    void verifies(Device device) {
        assumeTrue(
                device.name().equals("cpu") || TestDevices.isThorough(device),
                "OpenCL compiles slowly: set texel.thorough");
        Size detector = Size.of(12, 3);
        Scan cone = Scan.cone(detector, 3, 40, 100, Scan.evenAngles(7, 220));
        Scan parallel = Scan.parallel(detector, 1.2, Scan.evenAngles(7, 360)).withCentre(3.3);
        for (Scan scan :
                TestDevices.isThorough(device) ? List.of(cone, parallel, cone.tilted(6, -14, 15)) : List.of(cone)) {
            ChunkExecutor.on(device::limits, graph -> device.verify(graph).requireIdentical())
                    .compute(FilteredBackProjection.of(scan).reconstruct(SPHERES.projections(scan)));
        }
    }

    @Test
    void refusesWhatOnlyIterationCanDo() {
        for (Scan scan : new Scan[] {
            Scans.HELIX.scan(16, 30),
            cone(Scan.evenAngles(30, 150)),
            cone(20),
            parallel(0, 180, 360),
            cone(Scan.evenAngles(30, 360)).withCentre(-3)
        }) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> FilteredBackProjection.of(scan))
                    .withMessageContaining("iterate");
        }
    }

    static Stream<Arguments> lackingScans() {
        double[] twoWedgesLost = DoubleStream.of(Scan.evenAngles(360, 360))
                .filter(angle -> angle % 180 <= 150)
                .toArray();
        return Stream.of(
                arguments(cone(Scan.evenAngles(30, 185)), "185.0° of the 191.8°"),
                arguments(parallel(Scan.evenAngles(30, 120)), "120.0° of the 180.0°"),
                arguments(cone(twoWedgesLost), "a gap of 30.0°"),
                arguments(cone(Scan.evenAngles(300, 350)).withCentre(21), "far off centre"),
                arguments(cone(Scan.evenAngles(30, 360)).withCentre(0), "within 8 columns"));
    }

    @ParameterizedTest
    @MethodSource("lackingScans")
    void warnsOfWhatAScanLacks(Scan scan, String warning) {
        assertThat(FilteredBackProjection.of(scan).warnings())
                .singleElement()
                .asString()
                .contains(warning);
    }

    @Test
    void warnsOfNothingInTheShortestScan() {
        assertThat(FilteredBackProjection.of(cone(Scan.evenAngles(30, 192))).warnings())
                .isEmpty();
    }

    @Test
    void takesTheWidestGapAmongRandomAnglesForNoEndOfTheArc() {
        Scan scan = Scan.parallel(
                Size.of(96, 1), 1, new Random(2).doubles(100, 0, 360).toArray());
        Image disc = Spheres.of(new Sphere(0, 0, 0, 40, 1)).projections(scan);

        assertThat(compute(FilteredBackProjection.of(scan).reconstruct(disc)).get(48, 48, 0))
                .isCloseTo(1, within(0.01f));
    }

    private static void assertSpheres(Scan scan, Image volume) {
        for (Sphere sphere : SPHERES.spheres()) {
            Found found = find(sphere, scan, volume);
            assertThat(found.shift().length()).as("%s", sphere).isLessThan(0.1);
            assertThat(found.density() / sphere.density()).as("%s", sphere).isCloseTo(1, within(0.01));
        }
    }

    /**
     * What a volume shows of a sphere.
     *
     * @param shift in voxels, from its centre to the centre of mass of all that is near it
     * @param density the mean well inside it
     */
    private record Found(Vec3 shift, double density) {}

    private static Found find(Sphere sphere, Scan scan, Image volume) {
        VoxelGrid grid = VoxelGrid.of(volume.header(), scan);
        Vec3 moment = Vec3.ZERO;
        double mass = 0;
        double inside = 0;
        int count = 0;
        for (int i = 0; i < volume.size().count(); i++) {
            int x = i % volume.width();
            int y = i / volume.width() % volume.height();
            int z = i / volume.width() / volume.height();
            Vec3 offset = Spheres.place(grid, x, y, z).minus(sphere.centre());
            if (offset.length() < sphere.radius() + 2 * VOXEL) {
                moment = moment.plus(offset.times(volume.get(x, y, z)));
                mass += volume.get(x, y, z);
            }
            if (offset.length() < sphere.radius() - 2 * VOXEL) {
                inside += volume.get(x, y, z);
                count++;
            }
        }
        return new Found(moment.times(1 / mass / VOXEL), inside / count);
    }

    private static Image compute(Source source) {
        return ChunkExecutor.on(TestDevices.shared("cpu")).compute(source);
    }

    static int[] bits(Image image) {
        int[] bits = new int[(int) image.size().count()];
        for (int i = 0; i < bits.length; i++) {
            int row = i / image.width();
            bits[i] = Float.floatToIntBits(image.get(i % image.width(), row % image.height(), row / image.height()));
        }
        return bits;
    }
}
