package dev.texel.examples;

import static dev.texel.examples.Checks.ROUNDING;
import static dev.texel.examples.Checks.runVerified;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.examples.Example08BackProjection.Disc;
import dev.texel.io.Images;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.ops.Warp;
import dev.texel.testing.OnEveryDevice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;

/** Examples 7 to 10. */
class VolumeExamplesTest {
    private static final int SIDE = 16;

    @OnEveryDevice
    void raysAlongAnAxisGiveWhatPaintingFromBackToFrontDoes(Device device) {
        Image volume = Image.of(Format.FLOAT, SIDE, SIDE, SIDE);
        Random random = new Random(7);
        for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
            volume.set(i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE, random.nextInt(9) / 8f);
        }
        Image table = Example07RayCast.transferTable();
        Image front = Image.of(Format.FLOAT4, SIDE, SIDE);
        Image side = Image.like(front);

        runVerified(
                device,
                Example07RayCast.render(volume, table, 0, front),
                Example07RayCast.render(volume, table, Math.PI / 2, side));

        for (int i = 0; i < SIDE * SIDE; i++) {
            int x = i % SIDE;
            int y = i / SIDE;
            assertPainted(front.get4(x, y), table, step -> volume.get(x, y, step));
            assertPainted(side.get4(x, y), table, step -> volume.get(step, y, SIDE - 1 - x));
        }
    }

    @OnEveryDevice
    void anObliqueViewShowsTheRingWithinTheFog(Device device) {
        Image volume = Image.of(Format.FLOAT, 32, 32, 32);
        Image view = Image.of(Format.FLOAT4, 32, 32);

        runVerified(
                device,
                Example07RayCast.drawRingInFog(volume),
                Example07RayCast.render(volume, Example07RayCast.transferTable(), Math.PI / 3, view));

        assertThat(view.get4(0, 0)).isEqualTo(Float4.ZERO);
        assertThat(view.get4(16, 7).x())
                .as("the orange ring")
                .isGreaterThan(view.get4(16, 7).z());
        assertThat(view.get4(16, 2).x())
                .as("the blue fog")
                .isLessThan(view.get4(16, 2).z());
    }

    @OnEveryDevice
    void theReconstructionHasThePhantomsDensities(Device device) {
        int side = Example08BackProjection.SIDE;
        Image slice = Image.of(Format.FLOAT, side, side);

        device.verify(Example08BackProjection.reconstruct(slice)).requireIdentical();

        int checked = 0;
        for (int i = 0; i < side * side; i++) {
            int x = i % side;
            int y = i / side;
            double density = 0;
            double toEdge = Double.POSITIVE_INFINITY;
            for (Disc disc : Example08BackProjection.PHANTOM) {
                double outside =
                        Math.hypot(x + 0.5 - side / 2.0 - disc.x(), y + 0.5 - side / 2.0 - disc.y()) - disc.radius();
                density += outside < 0 ? disc.density() : 0;
                toEdge = Math.min(toEdge, Math.abs(outside));
            }
            // A sharp edge is blurred over a bin each way, and rings beyond. The ringing of a band-limited step is at
            // most 9% of its height (Gibbs), and the highest step is 1.
            if (toEdge > 1.5) {
                assertThat(slice.getDouble(x, y)).as("(%d, %d)", x, y).isCloseTo(density, within(0.09));
                checked++;
            }
        }
        assertThat(checked).isGreaterThan(side * side / 2);
    }

    @OnEveryDevice
    void aDeskewedFileHasEachSliceMovedByItsShift(Device device, @TempDir Path folder) throws IOException {
        Image stack = Image.of(Format.GREY16, 20, 3, 5);
        Random random = new Random(9);
        for (int i = 0; i < 20 * 3 * 5; i++) {
            stack.setInt(i % 20, i / 20 % 3, i / 60, random.nextInt(65_536));
        }
        Path file = folder.resolve("stack.tif");
        Images.write(stack, file);
        Warp shear = Example09Deskew.shear(stack, 1.5);

        runVerified(device, shear.into(shear.newImage()));
        Example09Deskew.deskew(device, file, file, 1.5);

        Image upright = Images.read(file);
        assertThat(upright.format()).isEqualTo(Format.GREY16);
        assertThat(upright.size()).isEqualTo(Size.of(28, 3, 5)); // 20 + 5 * 1.5, rounded up
        for (int i = 0; i < 28 * 3 * 5; i++) {
            int x = i % 28;
            int y = i / 28 % 3;
            int z = i / 84;
            double from = x - 1 - 1.5 * z; // the 26 columns that the slices cover are centred in the 28
            double mean = (count(stack, Math.floor(from), y, z) + count(stack, Math.ceil(from), y, z)) / 2;
            assertThat(upright.getDouble(x, y, z)).as("(%d, %d, %d)", x, y, z).isEqualTo(Math.rint(mean));
        }
    }

    @OnEveryDevice
    void theConeBeamFollowsSimilarTriangles(Device device) {
        int views = Example10ConeBeam.VIEWS;
        int side = Example10ConeBeam.SIDE;
        Image slopes = Image.of(Format.FLOAT, Example10ConeBeam.DETECTOR, Example10ConeBeam.DETECTOR, views);
        Image volume = Image.of(Format.FLOAT, side, side, side);

        runVerified(
                device,
                Task.fill(slopes, (u, v, view) -> view % 5 * u + v),
                Example10ConeBeam.backProject(slopes, Example10ConeBeam.circularOrbit(), volume));

        for (int i = 0; i < side * side * side; i += 37) {
            int x = i % side;
            int y = i / side % side;
            int z = i / side / side;
            // A slope is interpolated exactly but for the weights, which move each axis by at most 1/256 of a texel.
            // The slopes add up to 5 at most, and a view's weight is under 2.
            assertThat(volume.getDouble(x, y, z))
                    .isCloseTo(meanOfSlopes(x - 15.5, y - 15.5, z - 15.5), within(10 / 256.0));
        }
    }

    private static double meanOfSlopes(double x, double y, double z) {
        double sum = 0;
        for (int view = 0; view < Example10ConeBeam.VIEWS; view++) {
            double angle = Math.atan2(y, x) - 2 * Math.PI * view / Example10ConeBeam.VIEWS;
            double scale = 100 / (100 + Math.hypot(x, y) * Math.sin(angle));
            double u = 31.5 + scale * Math.hypot(x, y) * Math.cos(angle);
            sum += (view % 5 * u + 31.5 + scale * z) * scale * scale;
        }
        return sum / Example10ConeBeam.VIEWS;
    }

    private static double count(Image stack, double x, int y, int z) {
        return x < 0 || x >= stack.width() ? 0 : stack.getDouble((int) x, y, z);
    }

    private static void assertPainted(Float4 actual, Image table, Kernel.Float1D densities) {
        for (int channel = 0; channel < 4; channel++) {
            double paint = 0;
            for (int step = SIDE - 1; step >= 0; step--) {
                double density = densities.at(step);
                paint = entry(table, density, channel) + (1 - entry(table, density, 3)) * paint;
            }
            // Every filter weight is exact. A step rounds four times, and each value is at most 1.
            assertThat((double) actual.get(channel)).isCloseTo(paint, within(4 * SIDE * ROUNDING));
        }
    }

    private static double entry(Image table, double density, int channel) {
        int below = density < 0.5 ? 0 : 1;
        double weight = 2 * density - below;
        return (1 - weight) * table.get4(below, 0).get(channel)
                + weight * table.get4(below + 1, 0).get(channel);
    }
}
