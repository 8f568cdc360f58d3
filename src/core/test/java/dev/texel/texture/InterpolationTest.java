package dev.texel.texture;

import static dev.texel.data.Component.FLOAT32;
import static dev.texel.texture.Pictures.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.testing.OnEveryDevice;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The filters precise and cubic. */
class InterpolationTest {
    private static final double BORDER = 7;

    /**
     * Texels are at most 100, and a pass of the spline grows them at most 1.25 times. A pass rounds fewer than 8
     * times, each by at most the unit roundoff of twice such a value. There are three passes, and the sum below errs
     * no more than they do.
     */
    private static final double ROUNDOFFS = 2 * 3 * 8 * 2 * 100 * Math.pow(1.25, 3);

    @ParameterizedTest
    @CsvSource({"FLOAT32, 1", "FLOAT32, 3", "FLOAT16, 1", "INT8, 1", "UINT16, 2", "INT32, 1", "FLOAT64, 1", "FLOAT64, 4"
    })
    void matchesTheDefinition(Component component, int channels) {
        SplittableRandom random = new SplittableRandom(channels);
        for (Size size : List.of(Size.of(5), Size.of(5, 4), Size.of(5, 4, 3))) {
            Image image = Pictures.moderate(new Format(component, channels), size, random);
            for (Filter filter : List.of(Filter.PRECISE, Filter.CUBIC)) {
                for (Address address : Address.values()) {
                    compare(image, Sampler.of(filter).withAddress(address).withBorder(Double4.all(BORDER)), random);
                }
            }
        }
    }

    private static void compare(Image image, Sampler sampler, SplittableRandom random) {
        Sampler unscaled = sampler.withReadMode(ReadMode.ELEMENT);
        int last = image.format().channels() - 1;
        int scale = image.format().component().scale();
        for (int probe = 0; probe < 20; probe++) {
            // Multiples of 2⁻¹², whose fractions are exact in float.
            float x = random.nextInt(-50_000, 50_000) / 4096f;
            float y = image.height() > 1 ? random.nextInt(-9000, 25_000) / 4096f : 0.5f;
            float z = image.depth() > 1 ? random.nextInt(-9000, 20_000) / 4096f : 0.5f;
            double expected = definition(image, sampler, x, y, z, last);

            float single = switch (image.size().dimensions()) {
                case 1 -> Texture1D.of(image, sampler).sample4(x).get(last);
                case 2 -> Texture2D.of(image, sampler).sample4(x, y).get(last);
                default -> Texture3D.of(image, sampler).sample4(x, y, z).get(last);
            };
            double exact = Texture3D.of(image, unscaled).sampleDouble4(x, y, z).get(last);

            assertThat((double) single * scale).isCloseTo(expected, within(ROUNDOFFS * 0x1p-24));
            assertThat(exact).isCloseTo(expected, within(ROUNDOFFS * 0x1p-53));
        }
    }

    private static double definition(Image image, Sampler sampler, double x, double y, double z, int channel) {
        double sum = 0;
        for (int k = (int) z - 3; k <= z + 2; k++) {
            for (int j = (int) y - 3; j <= y + 2; j++) {
                for (int i = (int) x - 3; i <= x + 2; i++) {
                    Filter filter = sampler.filter();
                    double weight =
                            kernel(filter, x - i - 0.5) * kernel(filter, y - j - 0.5) * kernel(filter, z - k - 0.5);
                    int column = address(sampler.addressX(), i, image.width());
                    int row = address(sampler.addressY(), j, image.height());
                    int slice = address(sampler.addressZ(), k, image.depth());
                    sum += weight
                            * ((column | row | slice) < 0
                                    ? BORDER
                                    : image.getDouble4(column, row, slice).get(channel));
                }
            }
        }
        return sum;
    }

    private static double kernel(Filter filter, double offset) {
        double d = Math.abs(offset);
        if (filter == Filter.PRECISE) {
            return Math.max(1 - d, 0);
        }
        double outer = d < 2 ? -0.5 * d * d * d + 2.5 * d * d - 4 * d + 2 : 0;
        return d < 1 ? 1.5 * d * d * d - 2.5 * d * d + 1 : outer;
    }

    private static int address(Address mode, int index, int size) {
        int folded = Math.floorMod(index, 2 * size);
        return switch (mode) {
            case CLAMP -> Math.clamp(index, 0, size - 1);
            case BORDER -> index < size ? index : -1;
            case WRAP -> folded % size;
            case MIRROR -> folded < size ? folded : 2 * size - 1 - folded;
        };
    }

    @OnEveryDevice
    void aCentreIsExactWhateverItsNeighboursHold(Device device) {
        double[] values = {1e-40f, Double.NaN, -0.0, Double.POSITIVE_INFINITY, 0.1f, -Float.MAX_VALUE};
        Image image = Pictures.of(FLOAT32, Size.of(3, 2), values);
        for (Sampler sampler : List.of(Sampler.precise(), Sampler.cubic())) {
            Texture2D texture = Texture2D.of(image, sampler);

            assertThat(results(device, 6, i -> texture.sample(i % 3 + 0.5f, i < 3 ? 0.5f : 1.5f)))
                    .isEqualTo(values);
        }
    }

    @ParameterizedTest
    @CsvSource({"PRECISE, 9", "CUBIC, 25"})
    void aNaNSpreadsOnlyWhereItHasWeight(Filter filter, int pointsReached) {
        Image image = Image.of(Format.FLOAT, 9, 9);
        image.set(4, 4, Float.NaN);
        Texture2D texture = Texture2D.of(image, Sampler.of(filter));

        // Of the points half a texel apart, weight lies at 0 and ±0.5 along an axis; for the spline, at ±1.5 too.
        assertThat(IntStream.range(0, 18 * 18)
                        .filter(i -> Float.isNaN(texture.sample(i % 18 * 0.5f, Math.floorDiv(i, 18) * 0.5f))))
                .hasSize(pointsReached);
    }

    @ParameterizedTest
    @EnumSource(names = {"PRECISE", "CUBIC"})
    void aFlatImageStaysFlatAtAnyCoordinate(Filter filter) {
        Texture2D texture = Texture2D.of(Pictures.of(FLOAT32, Size.of(2, 2), 0.1, 0.1, 0.1, 0.1), Sampler.of(filter));
        SplittableRandom random = new SplittableRandom(3);

        for (int probe = 0; probe < 2000; probe++) {
            assertThat(texture.sample(random.nextFloat(2), Float.intBitsToFloat(random.nextInt())))
                    .isEqualTo(0.1f);
        }
    }
}
