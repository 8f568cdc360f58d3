package dev.texel.examples;

import static dev.texel.examples.Checks.runVerified;
import static dev.texel.examples.Example06Codecs.elements;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Codec;
import dev.texel.data.Elements;
import dev.texel.device.Device;
import dev.texel.examples.Example06Codecs.Arithmetic;
import dev.texel.examples.Example06Codecs.Int128;
import dev.texel.testing.OnEveryDevice;
import dev.texel.texture.BufferTexture;
import java.math.BigInteger;
import java.util.Random;
import java.util.function.Function;
import java.util.function.LongFunction;

/** Example 6, with integers whose products fill most of each type and are still exact, against {@link BigInteger}. */
class CodecExampleTest {
    private static final int ROWS = 37;
    private static final int COLUMNS = 16;

    @OnEveryDevice
    void floats(Device device) {
        check(device, Example06Codecs.FLOAT, n -> (float) n, 10, BigInteger::floatValue);
    }

    @OnEveryDevice
    void doubles(Device device) {
        check(device, Example06Codecs.DOUBLE, n -> (double) n, 24, BigInteger::doubleValue);
    }

    @OnEveryDevice
    void integersOf128Bits(Device device) {
        check(
                device,
                Example06Codecs.INT128,
                Int128::of,
                61,
                n -> new Int128(n.shiftRight(64).longValue(), n.longValue()));
    }

    private static <T> void check(
            Device device, Arithmetic<T> numbers, LongFunction<T> convert, int bits, Function<BigInteger, T> exact) {
        Random random = new Random(6);
        long[] x = random.longs(COLUMNS, -1L << bits, 1L << bits).toArray();
        long[] t = random.longs(COLUMNS, -1L << bits, 1L << bits).toArray();
        long[] a = random.longs(ROWS * COLUMNS, -1L << bits, 1L << bits).toArray();
        Codec<T> codec = numbers.codec();
        BufferTexture texture = BufferTexture.of(elements(codec, convert, t));
        Elements<T> y = Elements.allocate(codec, COLUMNS);
        Elements<T> product = Elements.allocate(codec, ROWS);

        runVerified(
                device,
                Example06Codecs.multiply(numbers, elements(codec, convert, x), texture, y),
                Example06Codecs.matrixTimesVector(numbers, elements(codec, convert, a), texture, product));

        for (int i = 0; i < COLUMNS; i++) {
            assertThat(y.get(i)).isEqualTo(exact.apply(times(x[i], t[i])));
        }
        for (int row = 0; row < ROWS; row++) {
            BigInteger sum = BigInteger.ZERO;
            for (int column = 0; column < COLUMNS; column++) {
                sum = sum.add(times(a[row * COLUMNS + column], t[column]));
            }
            assertThat(product.get(row)).isEqualTo(exact.apply(sum));
        }
    }

    private static BigInteger times(long a, long b) {
        return BigInteger.valueOf(a).multiply(BigInteger.valueOf(b));
    }
}
