package dev.texel.ops;

import static dev.texel.ops.TestImages.assertClose;
import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.row;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.testing.Python;
import dev.texel.testing.Samples;
import dev.texel.testing.TestDevices;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResampleTest {
    private static final Geometry OBLIQUE =
            Geometry.of(Geometry.World.RAS, "mm", -1.6, 1.2, 0, 30, 1.2, 1.6, 0, -12, 0, 0, 3, -9);
    private static final Header UPRIGHT = Header.of(Format.GREY8, Size.of(5, 4, 3))
            .withGeometry(Geometry.of(Geometry.World.RAS, "mm", 1, 0, 0, 24, 0, 1, 0, 5, 0, 0, 1.5, 0));

    /** A function of the world that linear interpolation reproduces. */
    private static double ramp(Double4 place) {
        return place.dot(new Double4(1, 10, 100, 0));
    }

    private static Double4 place(Header header, int x, int y, int z) {
        double[] m = header.geometry()
                .orElseThrow()
                .inWorld(Geometry.World.RAS)
                .inUnit("mm")
                .matrix();
        Double4 at = new Double4(x, y, z, 1);
        return new Double4(
                at.dot(new Double4(m[0], m[1], m[2], m[3])),
                at.dot(new Double4(m[4], m[5], m[6], m[7])),
                at.dot(new Double4(m[8], m[9], m[10], m[11])),
                0);
    }

    private static Image rampOn(Geometry geometry, Size size) {
        Header header = Header.of(Format.DOUBLE, size).withGeometry(geometry);
        return image(Format.DOUBLE, size, (x, y, z) -> Double4.all(ramp(place(header, x, y, z))))
                .withHeader(header);
    }

    private final Image source = rampOn(OBLIQUE, Size.of(14, 14, 9));

    private static void assertRamp(Operation operation, UnaryOperator<Double4> from) {
        assertClose(
                run(operation),
                (x, y, z) -> Double4.all(ramp(from.apply(place(operation.header(), x, y, z)))),
                1e-9,
                operation);
    }

    @Test
    void everythingStaysInItsPlaceInAnyWorldAndUnit() {
        Geometry asInItk =
                UPRIGHT.geometry().orElseThrow().inWorld(Geometry.World.LPS).inUnit("µm");
        for (Header like : List.of(UPRIGHT, UPRIGHT.withGeometry(asInItk))) {
            Warp warp = Warp.resample(source, like);
            assertThat(warp.header().geometry()).isEqualTo(like.geometry().map(it -> it.inWorld(Geometry.World.RAS)));
            assertRamp(warp, same -> same);
        }
    }

    @Test
    void numbersThatAreNoPatientsAreTakenToBeInTheOtherWorld() {
        Image plain = rampOn(Geometry.ofSpacing(1, 2, 3, "mm"), Size.of(3, 3, 3));
        Image inLps = plain.withHeader(plain.header()
                .withGeometry(plain.header().geometry().orElseThrow().inWorld(Geometry.World.LPS)));
        assertSameBits(run(Warp.resample(plain, inLps.header())), plain, "onto LPS");
        assertSameBits(run(Warp.resample(inLps, plain.header())), plain, "from LPS");
    }

    @Test
    void everyAffineWarpKeepsThingsInTheirPlaces() {
        Region middle = new Region(5, 5, 2, 3, 3, 3);
        Transform skew = Transform.affine(1, 0.2, 0, 1, 0, 0.9, 0.1, 0, 0, 0, 1, 0.5);
        Stream.of(
                        Warp.flip(source, Axis.Y),
                        Warp.transpose(source),
                        Warp.rotate(source, 25).expanded(),
                        Warp.scale(source, 1.5),
                        Warp.transform(source, skew).expanded(),
                        Warp.resample(source, 1.7, 1.1, 2))
                .forEach(warp -> assertRamp(Warp.crop(warp, new Region(7, 7, 3, 2, 2, 2)), same -> same));
        assertThat(source.crop(5, 5, 2, Size.of(3, 3, 3)).header())
                .isEqualTo(Warp.crop(source, middle).header());
        assertRamp(Projection.MEAN.along(source, Axis.X), same -> same);
        assertRamp(Projection.MEAN.along(source, Axis.Y), same -> same);
        assertRamp(Projection.MEAN.along(source, Axis.Z), same -> same);
    }

    @Test
    void aSpacingCoversTheSameField() {
        Header header = Warp.resample(source, 1, 1, 1).header();
        assertThat(header.size()).isEqualTo(Size.of(28, 28, 27));
        assertThat(header.geometry().orElseThrow().spacing()).containsExactly(1, 1, 1);
        assertThat(header.geometry().orElseThrow().direction()).containsExactly(OBLIQUE.direction(), within(1e-14));
    }

    @Test
    void aMatrixMovesTheSourceAndAFieldPullsBack() {
        Double4 shift = new Double4(1, -2, 0.5, 0);
        Warp moved = Warp.resample(source, UPRIGHT).movedBy(Transform.translation(1, -2, 0.5));
        assertRamp(moved, place -> place.minus(shift));

        // In LPS, and with its components as frames.
        Header inLps = Header.of(Format.FLOAT, Size.of(2, 2, 2))
                .withLength(Dimension.CHANNEL, 3)
                .withGeometry(OBLIQUE.inWorld(Geometry.World.LPS));
        Image field = image(Format.FLOAT, inLps.stackedSize(), (_, _, z) -> Double4.all(1 + z / 2))
                .withHeader(inLps);
        assertRamp(
                moved.displacedBy(field),
                place -> place.plus(new Double4(-1, -2, 3, 0)).minus(shift));
    }

    @Test
    void aGridThatDiffersByAFilesRoundingIsCopied() {
        double[] floats =
                Arrays.stream(OBLIQUE.matrix()).map(number -> (float) number).toArray();
        Header like = source.header().withGeometry(Geometry.of(Geometry.World.RAS, "mm", floats));
        assertSameBits(run(Warp.resample(source, like)), source, like);
    }

    @Test
    void aNewTypeGetsValuesThatAreRoundedOnce() {
        Image stored = row(new Format(Component.INT16, 1), 1, 2);
        Image scaled = stored.withHeader(stored.header().withCalibration(new Calibration(10, -1000)));
        Warp halfway = Warp.transform(scaled, Transform.translation(-0.5, 0)).withComponent(Component.FLOAT32);
        assertThat(firstChannel(run(halfway))).as("the border is the value 0").containsExactly(-985, -490);
        assertThat(halfway.header().calibration()).isEqualTo(Calibration.NONE);
    }

    @Test
    void aBorderThatTheSourceCannotStoreIsStillItsValue() {
        Image stored = row(Format.GREY8, 1, 2);
        Image scaled = stored.withHeader(stored.header().withCalibration(new Calibration(1, 600)));
        assertThat(firstChannel(run(Warp.transform(scaled, Transform.translation(1, 0)))))
                .containsExactly(0, 601);
        assertThat(Warp.flip(scaled, Axis.X).header()).as("no border shows").isEqualTo(scaled.header());
        Warp masked = Warp.transform(stored, Transform.translation(1, 0)).withComponent(Component.FLOAT32);
        assertThat(firstChannel(run(masked.withFill(Double4.all(Double.NaN))))).containsExactly(Double.NaN, 1);
    }

    @Test
    void transformsComposeAndShowTheirMatrices() {
        Transform both = Transform.translation(1, 2).then(Transform.scaling(2, 3));
        assertThat(both.matrix()).containsExactly(2, 0, 2, 0, 3, 6);
        assertThat(both.then(both.inverse()).matrix()).containsExactly(new double[] {1, 0, 0, 0, 1, 0}, within(1e-15));
        assertThat(Transform.rotation(90).then(Transform.translation(0, 0, 5)).matrix())
                .containsExactly(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 5);
        Warp turn = Warp.rotate(Image.of(Format.GREY8, 1, 1), 30);
        assertThat(turn.transform().orElseThrow().matrix())
                .containsExactly(Transform.rotation(30).matrix(), within(1e-15));
    }

    @Test
    void agreesWithNibabelOnAnObliqueVolume(@TempDir Path folder) throws Exception {
        Path oblique = Samples.path("volume/aniso_vox.nii.gz");
        Path spaced = folder.resolve("spaced.nii.gz");
        Path moved = folder.resolve("moved.nii");
        Device device = TestDevices.shared("cpu");
        try (ImageFile file = Images.open(oblique)) {
            Images.write(Warp.resample(file, 3, 3, 3).withComponent(Component.FLOAT32), spaced, device);
            Header straight = Header.of(Format.GREY8, Size.of(50, 50, 50))
                    .withGeometry(Geometry.of(Geometry.World.RAS, "mm", 4, 0, 0, -100, 0, 4, 0, -100, 0, 0, 4, -100));
            Images.write(Warp.resample(file, straight).withComponent(Component.FLOAT32), moved, device);
        }
        String errors = Python.run("""
                import sys, nibabel, nibabel.processing
                source = nibabel.load(sys.argv[1])
                source = nibabel.Nifti1Image(source.get_fdata(), source.affine)
                for name, mode in zip(sys.argv[2:], ('nearest', 'grid-constant')):
                    ours = nibabel.load(name)
                    theirs = nibabel.processing.resample_from_to(source, ours, order=1, mode=mode).get_fdata()
                    print(abs(ours.get_fdata() - theirs).max() / theirs.max())
                """, oblique, spaced, moved);
        // The file keeps its matrix in floats, which moves a place by some millionths of a voxel.
        assertThat(errors.lines().map(Double::valueOf)).hasSize(2).allMatch(error -> error < 1e-4);
    }
}
