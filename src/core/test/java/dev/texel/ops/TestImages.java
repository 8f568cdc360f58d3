package dev.texel.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.texel.data.Bits4;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Pixel;
import dev.texel.data.Size;
import dev.texel.testing.TestDevices;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes, runs and compares the images of the operations' tests. */
public final class TestImages {
    public static final List<Resampling> WARP_FILTERS =
            List.of(Resampling.NEAREST, Resampling.LINEAR, Resampling.PRECISE, Resampling.CUBIC);

    static final List<Format> ALL_FORMATS = Stream.of(Component.values())
            .flatMap(component -> IntStream.rangeClosed(1, 4).mapToObj(channels -> new Format(component, channels)))
            .toList();

    /** For tests that compile many kernels: each type with 1 and 4 channels or with 2 and 3, or all with {@code texel.thorough}. */
    static final List<Format> MANY_FORMATS = IntStream.range(0, ALL_FORMATS.size())
            .filter(i ->
                    Boolean.getBoolean("texel.thorough") || List.of(0, 3, 5, 6).contains(i % 8))
            .mapToObj(ALL_FORMATS::get)
            .toList();

    interface Field<T> {
        T at(int x, int y, int z);
    }

    interface Visitor {
        void visit(int x, int y, int z);
    }

    private TestImages() {}

    static void forEach(Size size, Visitor visitor) {
        for (int z = 0; z < size.depth(); z++) {
            for (int y = 0; y < size.height(); y++) {
                for (int x = 0; x < size.width(); x++) {
                    visitor.visit(x, y, z);
                }
            }
        }
    }

    static Image image(Format format, Size size, Field<Pixel> pixels) {
        Image image = Image.of(format, size);
        forEach(size, (x, y, z) -> image.set(x, y, z, pixels.at(x, y, z)));
        return image;
    }

    /** Returns a picture of one row, with the same number in every channel. */
    static Image row(Format format, double... values) {
        return image(format, Size.of(values.length, 1), (x, _, _) -> Double4.all(values[x]));
    }

    /** Returns the first channel of every pixel. */
    static double[] firstChannel(Image image) {
        DoubleStream.Builder values = DoubleStream.builder();
        forEach(image.size(), (x, y, z) -> values.add(image.getDouble(x, y, z)));
        return values.build().toArray();
    }

    /** Returns the greatest number in {@link #noise}: all of an integer's range, or of a double's integers. */
    static double magnitude(Component component) {
        return component.isFloat()
                ? 1
                : Math.scalb(1.0, Math.min(8 * component.bytes(), 53) - (component.isSigned() ? 1 : 0)) - 1;
    }

    static double spread(Component component) {
        return magnitude(component) * (component.isSigned() ? 2 : 1);
    }

    public static Image noise(Format format, Size size) {
        return noise(format, size, 1);
    }

    public static Image noise(Format format, Size size, long seed) {
        var random = new SplittableRandom(seed);
        double high = magnitude(format.component());
        double low = high - spread(format.component());
        return image(
                format,
                size,
                (_, _, _) -> new Double4(
                        random.nextDouble(low, high),
                        random.nextDouble(low, high),
                        random.nextDouble(low, high),
                        random.nextDouble(low, high)));
    }

    /** Returns random bits, mixed with those that conversions lose: signalling NaNs, denormals, -0 and extremes. */
    static Image awkwardBits(Format format, Size size) {
        var random = new SplittableRandom(2);
        long sign = 1L << (8 * format.component().bytes() - 1);
        long[] awkward = {0, 1, -1, sign, sign + 1, sign - 1, 0x7c01, 0x7f800001, 0x7f800000, 0x7ff0000000000001L};
        LongSupplier next = () -> random.nextBoolean() ? random.nextLong() : awkward[random.nextInt(awkward.length)];
        return image(
                format,
                size,
                (_, _, _) -> new Bits4(next.getAsLong(), next.getAsLong(), next.getAsLong(), next.getAsLong()));
    }

    public static Image run(Operation operation) {
        return operation.run(TestDevices.shared("reference"));
    }

    public static void assertSameBits(Image actual, Image expected, Object what) {
        assertThat(actual).as("%s", what).hasToString(expected.toString());
        assertThat(bytes(actual)).as("%s of %s", what, expected).isEqualTo(bytes(expected));
    }

    /** Compares with exact values, which an integer type first limits to its range. */
    static void assertClose(Image actual, Field<Double4> expected, double bound, Object what) {
        Component component = actual.format().component();
        double limit = Math.scalb(1.0, 8 * component.bytes() - (component.isSigned() ? 1 : 0));
        forEach(actual.size(), (x, y, z) -> {
            Double4 exact = expected.at(x, y, z);
            for (int c = 0; c < actual.format().channels(); c++) {
                double wanted = component.isFloat()
                        ? exact.get(c)
                        : Math.clamp(exact.get(c), component.isSigned() ? -limit : 0, limit - 1);
                double got = actual.getDouble4(x, y, z).get(c);
                if (!(Math.abs(got - wanted) <= bound)) {
                    fail(
                            "%s of %s: channel %d at (%d, %d, %d) is %s, not within %s of %s",
                            what, actual, c, x, y, z, got, bound, wanted);
                }
            }
        });
    }

    /** Returns how far a store can move a number of at most twice the {@link #magnitude}. */
    static double storeError(Component component) {
        return switch (component) {
            case FLOAT16 -> 0x1p-11;
            case FLOAT32 -> 0x1p-24;
            case FLOAT64 -> 0x1p-53;
            default -> 0.5;
        };
    }

    private static byte[] bytes(Image image) {
        byte[] bytes = new byte[(int) image.byteSize()];
        image.read(segment -> MemorySegment.ofArray(bytes).copyFrom(segment));
        return bytes;
    }
}
