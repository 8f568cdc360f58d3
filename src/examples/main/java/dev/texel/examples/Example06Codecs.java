package dev.texel.examples;

import dev.texel.data.Codec;
import dev.texel.data.Component;
import dev.texel.data.Elements;
import dev.texel.data.Format;
import dev.texel.data.Int4;
import dev.texel.device.Device;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.texture.BufferTexture;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.LongFunction;

/**
 * A codec says how a type lies in a texel, so one generic kernel serves floats, doubles and a type of your own. Each
 * gets its own compiled code, in which no box or record is left.
 */
final class Example06Codecs {
    static final Arithmetic<Float> FLOAT = new Arithmetic<>(Codec.ofFloat(), 0f, Float::sum, (a, b) -> a * b);
    static final Arithmetic<Double> DOUBLE = new Arithmetic<>(Codec.ofDouble(), 0d, Double::sum, (a, b) -> a * b);
    static final Arithmetic<Int128> INT128 =
            new Arithmetic<>(new Int128Codec(), Int128.of(0), Int128::plus, Int128::times);

    private Example06Codecs() {}

    static void main() {
        try (Device device = Device.best()) {
            print(device, "float", FLOAT, n -> (float) n);
            print(device, "double", DOUBLE, n -> (double) n);
            print(device, "128-bit integer", INT128, Int128::of);
        }
    }

    /** Sets y[i] to x[i] * t[i]. */
    static <T> Task multiply(Arithmetic<T> numbers, Elements<T> x, BufferTexture t, Elements<T> y) {
        return Task.fill(y, i -> numbers.times().of(x.get(i), t.fetch(i, numbers.codec())));
    }

    /** Sets y to the product of a matrix, which is stored row by row, and the vector t. */
    static <T> Task matrixTimesVector(Arithmetic<T> numbers, Elements<T> matrix, BufferTexture t, Elements<T> y) {
        return Task.fill(y, row -> {
            T sum = numbers.zero();
            for (int column = 0; column < t.width(); column++) {
                T entry = matrix.get((long) row * t.width() + column);
                sum = numbers.plus().of(sum, numbers.times().of(entry, t.fetch(column, numbers.codec())));
            }
            return sum;
        });
    }

    private static <T> void print(Device device, String name, Arithmetic<T> numbers, LongFunction<T> convert) {
        long big = 1_000_000_000_001L;
        Elements<T> x = elements(numbers.codec(), convert, 3, big);
        Elements<T> matrix = elements(numbers.codec(), convert, 1, 2, 1, big);
        BufferTexture t = BufferTexture.of(x);
        Elements<T> squares = Elements.allocate(numbers.codec(), 2);
        Elements<T> product = Elements.allocate(numbers.codec(), 2);

        device.run(multiply(numbers, x, t, squares), matrixTimesVector(numbers, matrix, t, product));

        IO.println(name);
        IO.println("  x * x = " + squares.toList());
        IO.println("  A x   = " + product.toList());
    }

    static <T> Elements<T> elements(Codec<T> codec, LongFunction<T> convert, long... values) {
        return Elements.of(codec, Arrays.stream(values).mapToObj(convert).toList());
    }

    /** What the kernels need to know about a type. */
    record Arithmetic<T>(Codec<T> codec, T zero, Operator<T> plus, Operator<T> times) {}

    /** It extends {@link Kernel} so that the compiler can find the code of its lambdas. */
    interface Operator<T> extends Kernel {
        T of(T a, T b);
    }

    /** A signed integer of 128 bits. */
    record Int128(long high, long low) {
        static Int128 of(long value) {
            return new Int128(value >> 63, value);
        }

        Int128 plus(Int128 other) {
            long sum = low + other.low;
            long carry = Long.compareUnsigned(sum, low) < 0 ? 1 : 0;
            return new Int128(high + other.high + carry, sum);
        }

        Int128 times(Int128 other) {
            long carry = Math.unsignedMultiplyHigh(low, other.low);
            return new Int128(high * other.low + low * other.high + carry, low * other.low);
        }

        @Override
        public String toString() {
            BigInteger unsignedLow = new BigInteger(Long.toUnsignedString(low));
            return BigInteger.valueOf(high).shiftLeft(64).add(unsignedLow).toString();
        }
    }

    /** Lays the integer in four 32-bit channels, the lowest first. */
    record Int128Codec() implements Codec<Int128> {
        @Override
        public Format format() {
            return new Format(Component.INT32, 4);
        }

        @Override
        public Int128 decode(Int4 words) {
            return new Int128(join(words.w(), words.z()), join(words.y(), words.x()));
        }

        @Override
        public Int4 encode(Int128 n) {
            return new Int4((int) n.low(), (int) (n.low() >> 32), (int) n.high(), (int) (n.high() >> 32));
        }

        private static long join(int high, int low) {
            return (long) high << 32 | Integer.toUnsignedLong(low);
        }
    }
}
