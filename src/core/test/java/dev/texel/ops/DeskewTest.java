package dev.texel.ops;

import static dev.texel.ops.TestImages.assertClose;
import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeskewTest {
    private static final double PIXEL = 0.1;
    private static final double SIGMA = 0.25;
    private static final int ROWS = 40;

    /** Where the bead of a frame is: across the scan, along the coverslip, and below the first row of a slice. */
    private static Double4 bead(int frame) {
        return new Double4(1.0 + 0.05 * frame, 4.4 - 0.1 * frame, 0.9 + 0.03 * frame, 0);
    }

    /** Returns what a microscope would record of round beads, one in each frame. */
    private static Image scan(double degrees, double step, int frames) {
        Size size = Size.of(22, ROWS, (int) (5.6 / step));
        Header header = Header.of(Format.FLOAT, size).withGeometry(Geometry.ofSpacing(PIXEL, PIXEL, step, "um"));
        double angle = Math.toRadians(degrees);
        return image(Format.FLOAT, Size.of(22, ROWS, size.depth() * frames), (x, y, z) -> {
                    Double4 place = new Double4(
                            x * PIXEL,
                            z % size.depth() * step + y * PIXEL * Math.cos(angle),
                            y * PIXEL * Math.sin(angle),
                            0);
                    Double4 away = place.minus(bead(z / size.depth()));
                    return Double4.all(Math.exp(-away.dot(away) / (2 * SIGMA * SIGMA)));
                })
                .withHeader(
                        frames == 1
                                ? header
                                : header.withLength(Dimension.CHANNEL, 2).withLength(Dimension.TIME, frames / 2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBeadIsRoundAndInItsPlaceInEachChannelAndTimePoint(boolean upright) {
        double cos = Math.cos(Math.toRadians(32));
        double sin = Math.sin(Math.toRadians(32));
        Warp sheared = Warp.deskew(scan(32, 0.2, 4), 32);
        Image result = run(upright ? sheared.toCoverslip() : sheared);
        assertThat(result.header().axes()).isEqualTo("TCZYX");
        for (int frame = 0; frame < 4; frame++) {
            Double4 bead = bead(frame);
            double[] expected = upright
                    ? new double[] {bead.x(), bead.y(), (ROWS - 1) * PIXEL * sin - bead.z()}
                    : new double[] {bead.x(), bead.y() * cos + bead.z() * sin, bead.y() * sin - bead.z() * cos};
            Moments moments = new Moments(result, frame);
            assertThat(moments.centre).containsExactly(expected, within(PIXEL / 20));
            // Linear interpolation adds up to a sixth of a step squared to a variance.
            double variance = SIGMA * SIGMA;
            assertThat(moments.covariance)
                    .containsExactly(
                            new double[] {variance, 0, 0, 0, variance, 0, 0, 0, variance},
                            within(0.2 * sin * 0.2 * sin / 5));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NEAREST", "LINEAR", "PRECISE", "CUBIC"})
    void theLinesThatAreLeftOutAreThoseThatMissTheStack(Resampling filter) {
        Image stack = TestImages.noise(Format.GREY16, Size.of(5, 5, 12));
        Double4 fill = new Double4(700, 0, 0, 0);
        PlainSampler sampler = new PlainSampler(stack, filter, Border.CONSTANT, fill);
        Warp rows = Warp.transform(stack, Transform.affine(1, 0, 0, 0, 0.375, 1, 2.25, 0, 0, 0, 1, 0))
                .withSize(Size.of(5, 40, 16));
        TestImages.assertClose(
                run(rows.withFilter(filter).withFill(fill)),
                (x, y, z) -> sampler.at(x, y - 0.375 * x - 2.25 * z, z),
                sampler.bound(),
                filter);
        Warp columns = Warp.transform(stack, Transform.affine(1, 0.375, 2.25, 0, 0, 1, 0, 0, 0, 0, 1, 0))
                .withSize(Size.of(40, 5, 12));
        TestImages.assertClose(
                run(columns.withFilter(filter).withFill(fill)),
                (x, y, z) -> sampler.at(x - 0.375 * y - 2.25 * z, y, z),
                sampler.bound(),
                filter);
    }

    @Test
    void aCoarseScanLeavesNoStripes() {
        // A rod that is square to the slices is at another y in each. Blending at equal y would break it into beads.
        double shift = 0.8 * Math.cos(Math.toRadians(30)) / PIXEL;
        Image rod = image(
                Format.FLOAT,
                Size.of(1, 80, 9),
                (_, y, z) -> Double4.all(Math.exp(-Math.pow(y + z * shift - 66, 2) / 18)));
        Image result = run(Warp.deskew(
                        rod.withHeader(rod.header().withGeometry(Geometry.ofSpacing(PIXEL, PIXEL, 0.8, "um"))), 30)
                .toCoverslip());
        double[] crests = firstChannel(run(Projection.MAX.along(result, Axis.Y)));
        assertThat(Arrays.stream(crests, 9, 32).min().orElseThrow()).isGreaterThan(0.95);
    }

    @Test
    void theOtherDirectionAndTheOtherAxisAreMirrorImages() {
        Image stack = scan(30, 0.4, 1);
        Image straight = run(Warp.deskew(stack, 30));
        Image backwards = run(Warp.flip(Warp.deskew(Warp.flip(stack, Axis.Z), -30), Axis.Z));
        assertClose(backwards, straight::getDouble4, 1e-6, "a scan backwards");
        Image upright = run(Warp.deskew(stack, 30).toCoverslip());
        Image alongX = run(
                Warp.transpose(Warp.deskew(Warp.transpose(stack), 30, Axis.X).toCoverslip()));
        assertClose(alongX, upright::getDouble4, 1e-6, "a tilt along x");
    }

    @Test
    void nearestKeepsLabels() {
        Image labels =
                image(new Format(Component.INT32, 1), Size.of(4, 9, 6), (_, y, z) -> Int4.all((y + z) % 2 * 1_000_000));
        Warp deskew =
                Warp.deskew(labels.withHeader(labels.header().withGeometry(Geometry.ofSpacing(1, 1, 3, "um"))), 30);
        assertThat(firstChannel(run(deskew.toCoverslip().withFilter(Resampling.NEAREST))))
                .containsOnly(0, 1_000_000);
    }

    /** The centre and the covariance of a frame's brightness, in the unit of its spacing. */
    private static final class Moments {
        final double[] centre = new double[3];
        final double[] covariance = new double[9];

        Moments(Image image, int frame) {
            Header header = image.header();
            double[] spacing = header.geometry().orElseThrow().spacing();
            double[] sums = new double[16];
            TestImages.forEach(header.size(), (x, y, z) -> {
                double[] place = {x * spacing[0], y * spacing[1], z * spacing[2], 1};
                double weight = image.getDouble(x, y, (int) header.plane(frame, z));
                Arrays.setAll(sums, i -> sums[i] + weight * place[i / 4] * place[i % 4]);
            });
            Arrays.setAll(centre, i -> sums[4 * i + 3] / sums[15]);
            Arrays.setAll(covariance, i -> sums[i / 3 * 4 + i % 3] / sums[15] - centre[i / 3] * centre[i % 3]);
        }
    }
}
