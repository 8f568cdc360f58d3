package dev.texel.ct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Kernel;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlatFieldTest {
    private final ChunkExecutor cpu = ChunkExecutor.on(TestDevices.shared("cpu"));

    private static final Size SIZE = Size.of(60, 7, 3);

    private final Image dark = image(Size.of(60, 7), (x, y, _) -> 100f + x % 3 + y);
    private final Image flats = image(Size.of(60, 7, 2), (x, y, z) -> dark.get(x, y) + gain(x) + (z == 0 ? 50 : -50));
    private final Image counts =
            image(SIZE, (x, y, z) -> dark.get(x, y) + gain(x) * (float) Math.exp(-integral(x, y, z)));

    private static float gain(int x) {
        return 30_000f + 900 * (x % 4);
    }

    private static double integral(int x, int y, int z) {
        return 0.5 + 0.002 * x + 0.003 * y + z;
    }

    @Test
    void isTheLogarithmEvenAtWiresCracksAndEdges() {
        Kernel.Float3D fractions = (x, _, _) -> x == 5 ? 0.03f : x == 40 ? 1.1f : x < 20 ? 1.3f : x < 30 ? 1e-3f : 0.1f;
        Image sharp = image(SIZE, (x, y, z) -> dark.get(x, y) + gain(x) * fractions.at(x, y, z));

        Image result = cpu.compute(FlatField.lineIntegrals(sharp, flats, dark));

        for (int x = 0; x < 60; x++) {
            assertThat((double) result.get(x, 3, 1)).isCloseTo(-Math.log(fractions.at(x, 3, 1)), within(1e-5));
        }
    }

    @Test
    void mendsBadPixelsWithTheSameBitsInAnyChunks() {
        Operation operation = spoilt();

        Image result = cpu.compute(operation);

        for (int i = 0; i < SIZE.count(); i++) {
            int x = i % 60;
            int y = i / 60 % 7;
            int z = i / 60 / 7;
            // The widest gap's neighbours are up to 8 columns away.
            assertThat((double) result.get(x, y, z)).as("%d, %d", x, y).isCloseTo(integral(x, y, z), within(0.02));
        }
        Image cut = cpu.withChunkSize(Size.of(25, 3, 2)).compute(operation);
        assertThat(FilteredBackProjectionTest.bits(cut)).isEqualTo(FilteredBackProjectionTest.bits(result));
    }

    /** Each row has a bead of one pixel, further from the axis than the last row's. */
    @ParameterizedTest
    @ValueSource(floats = {0.008f, 0, -0.001f, 2})
    void keepsASmallFeatureThatMoves(float fraction) {
        Size size = Size.of(60, 7, 90);
        Kernel.Float3D fractions =
                (x, y, z) -> x == Math.round(30 + (2 + 4 * y) * Math.cos(Math.toRadians(2 * z))) ? fraction : 0.9f;
        Image beads = image(size, (x, y, z) -> dark.get(x, y) + gain(x) * fractions.at(x, y, z));

        Image result = cpu.compute(FlatField.lineIntegrals(beads, flats, dark));

        assertIntegrals(result, (x, y, z) -> Math.max(fractions.at(x, y, z), 0x1p-16f));
    }

    @Test
    void mendsPixelsThatStayPutButNotARodOnTheAxis() {
        Kernel.Float3D fractions = (x, _, _) -> x >= 26 && x < 34 ? 0x1p-16f : 0.5f;
        Image spoilt = image(Size.of(60, 7, 12), (x, y, z) -> {
            boolean empty = (x >= 26 && x < 34) || (x == 50 && z < 3);
            float fraction = empty ? 0 : x == 5 || x == 6 ? 0.001f : x == 15 ? 2 : 0.5f;
            return dark.get(x, y) + gain(x) * fraction;
        });

        assertIntegrals(cpu.compute(FlatField.lineIntegrals(spoilt, flats, dark)), fractions);
    }

    private static void assertIntegrals(Image result, Kernel.Float3D fractions) {
        for (int i = 0; i < result.size().count(); i++) {
            int x = i % 60;
            int y = i / 60 % 7;
            int z = i / 60 / 7;
            assertEquals(-Math.log(fractions.at(x, y, z)), result.get(x, y, z), 1e-4, () -> x + ", " + y + ", " + z);
        }
    }

    @Test
    void refusesFieldsThatAreMostlyBad() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FlatField.lineIntegrals(counts, dark, flats))
                .withMessageContaining("seem to be swapped");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FlatField.lineIntegrals(counts, dark, dark))
                .withMessageContaining("no beam");
    }

    @Test
    void averagesAFieldsRowsForASinogram() {
        Image sinogram = Image.of(Format.GREY16, 4, 3);
        sinogram.setInt(2, 1, 500);
        Image flat = image(Size.of(4, 2), (_, y, _) -> 900f + 200 * y);

        Image result = cpu.compute(FlatField.lineIntegrals(sinogram, flat));

        assertThat(result.size()).isEqualTo(sinogram.size());
        assertThat(result.get(2, 1)).isCloseTo((float) Math.log(2), within(1e-6f));
        assertThat(result.get(0, 0)).as("half a count").isCloseTo((float) Math.log(2000), within(1e-5f));
    }

    @Test
    void takesEachChannelsOwnFlatField() {
        Header two = Header.of(Format.FLOAT, Size.of(4, 2)).withLength(Dimension.CHANNEL, 2);
        Image flat = image(two.stackedSize(), (_, _, z) -> 100f * (z + 1)).withHeader(two);
        Header views = two.withSize(Size.of(4, 2, 3));
        Image even = image(views.stackedSize(), (_, _, _) -> 100).withHeader(views);

        Image result = cpu.compute(FlatField.lineIntegrals(even, flat));

        assertThat(result.get(1, 1, (int) views.plane(0, 2))).isZero();
        assertThat(result.get(1, 1, (int) views.plane(1, 2))).isCloseTo((float) Math.log(2), within(1e-6f));
    }

    @Test
    void refusesAFieldOfAnotherSize() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FlatField.lineIntegrals(counts, Image.of(Format.FLOAT, 60, 8)))
                .withMessage("the flat field is 60 x 8, but the projections are 60 x 7");
    }

    @OnEveryDevice(except = "reference")
    void verifies(Device device) {
        ChunkExecutor.on(device::limits, graph -> device.verify(graph).requireIdentical())
                .compute(spoilt());
    }

    private Operation spoilt() {
        counts.set(0, 0, 0, Float.NaN);
        counts.set(3, 3, 1, Float.POSITIVE_INFINITY);
        counts.set(5, 2, 2, 0f);
        counts.set(9, 3, 2, 50_000f); // a zinger of two pixels
        counts.set(10, 3, 2, 65_535f);
        flats.set(12, 1, 0, Float.NaN);
        dark.set(14, 6, Float.NEGATIVE_INFINITY);
        for (int y = 0; y < 7; y++) {
            stick(17, y, 65_535); // a hot column
            for (int x = 30; x < 38; x++) {
                stick(x, y, dark.get(x, y) + (x + y) % 4 - 1); // a gap that reads the dark field and noise
            }
        }
        for (int x = 44; x < 60; x++) {
            stick(x, 3, 0); // a dead row
        }
        return FlatField.lineIntegrals(counts, flats, dark);
    }

    private void stick(int x, int y, float count) {
        for (int z = 0; z < 3; z++) {
            counts.set(x, y, z, count);
            flats.set(x, y, z % 2, count);
        }
    }

    private static Image image(Size size, Kernel.Float3D values) {
        Image image = Image.of(Format.FLOAT, size);
        for (int i = 0; i < size.count(); i++) {
            int x = i % size.width();
            int y = i / size.width() % size.height();
            int z = i / size.width() / size.height();
            image.set(x, y, z, values.at(x, y, z));
        }
        return image;
    }
}
