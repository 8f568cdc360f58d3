package dev.texel.examples.tornado;

import dev.texel.data.Codec;
import dev.texel.data.Component;
import dev.texel.data.Data;
import dev.texel.data.Doubles;
import dev.texel.data.Elements;
import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.texture.BufferTexture;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/**
 * The twin of example 6: {@link MultiplyJob} as one generic kernel, which codecs fit to the doubles of a {@link
 * DoubleArray} and to 128-bit integers in a {@link LongArray}.
 */
record CodecJob<T>(
        Arithmetic<T> numbers, TornadoNativeArray matrix, TornadoNativeArray vector, TornadoNativeArray output)
        implements Job {
    private static final int RUN = MultiplyJob.RUN;

    /** What the kernel needs to know about a type. */
    record Arithmetic<T>(Codec<T> codec, T zero, Operator<T> plus, Operator<T> times) {
        T plusProduct(T sum, T a, T b) {
            return plus.of(sum, times.of(a, b));
        }
    }

    /** It extends {@link Kernel} so that the compiler can find the code of its lambdas. */
    interface Operator<T> extends Kernel {
        T of(T a, T b);
    }

    static CodecJob<Double> ofDoubles(ImageFloat picture) {
        return new CodecJob<>(
                new Arithmetic<>(Codec.ofDouble(), 0d, Double::sum, (a, b) -> a * b),
                Pictures.doubles(picture),
                Pictures.doubles(MultiplyJob.vectorFor(picture)),
                new DoubleArray(picture.X()));
    }

    static CodecJob<Int128> ofInt128(ImageFloat picture) {
        return new CodecJob<>(
                new Arithmetic<>(Int128.CODEC, Int128.ZERO, Int128::plus, Int128::times),
                Pictures.wideIntegers(picture),
                Pictures.wideIntegers(MultiplyJob.vectorFor(picture)),
                new LongArray(2 * picture.X()));
    }

    static <T> void multiply(Arithmetic<T> numbers, Elements<T> matrix, BufferTexture vector, Elements<T> out) {
        Codec<T> codec = numbers.codec();
        int rows = (int) out.length();
        int columns = vector.width();
        for (@Parallel int row = 0; row < rows; row++) {
            T sum = numbers.zero();
            for (int first = 0; first < columns - (RUN - 1); first += RUN) {
                for (int i = 0; i < RUN; i++) {
                    sum = numbers.plusProduct(
                            sum, matrix.get((first + i) * rows + row), vector.fetch(first + i, codec));
                }
            }
            for (int column = columns - (columns & (RUN - 1)); column < columns; column++) {
                sum = numbers.plusProduct(sum, matrix.get(column * rows + row), vector.fetch(column, codec));
            }
            out.set(row, sum);
        }
    }

    @Override
    public List<Object> inputs() {
        return List.of(matrix, vector);
    }

    /** A file has no integers of 128 bits, so each is a row of two longs. */
    @Override
    public Data result() {
        return output instanceof DoubleArray
                ? Doubles.wrap(output.getSegment())
                : Tex.image(output, new Format(Component.INT64, 1), Size.of(2, output.getSize() / 2));
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        Codec<T> codec = numbers.codec();
        return graph.textureTask(
                "multiply",
                CodecJob::multiply,
                numbers,
                Tex.elements(matrix, codec),
                BufferTexture.of(Tex.elements(vector, codec)),
                Tex.elements(output, codec));
    }
}
