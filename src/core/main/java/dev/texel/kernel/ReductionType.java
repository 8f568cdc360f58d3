package dev.texel.kernel;

import dev.texel.data.Buffer;
import dev.texel.data.Codec;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.kernel.ReductionTree.Combiner;

/**
 * All of a {@link GridReduction} that depends on the type of its numbers.
 *
 * @param <T> a number's box, which the compiler removes
 * @param <A> an array of the numbers
 */
record ReductionType<T, A>(
        Codec<T> codec,
        T identity,
        Combiner<T> combiner,
        Length<A> length,
        Getter<T, A> getter,
        Buffer results,
        Setter<T> setter) {
    interface Length<A> extends Kernel {
        int of(A array);
    }

    interface Getter<T, A> extends Kernel {
        T get(A array, int index);
    }

    interface Setter<T> extends Kernel {
        void set(int result, T value);
    }

    static ReductionType<Integer, int[]> of(Reduction kind, Ints results) {
        int identity = (int) kind.identity(0, Integer.MAX_VALUE, Integer.MIN_VALUE);
        return new ReductionType<>(
                Codec.ofInt(),
                identity,
                kind::combine,
                array -> array.length,
                (array, i) -> array[i],
                results,
                results::set);
    }

    static ReductionType<Long, long[]> of(Reduction kind, Longs results) {
        long identity = kind.identity(0, Long.MAX_VALUE, Long.MIN_VALUE);
        return new ReductionType<>(
                Codec.ofLong(),
                identity,
                kind::combine,
                array -> array.length,
                (array, i) -> array[i],
                results,
                results::set);
    }

    static ReductionType<Float, float[]> of(Reduction kind, Floats results) {
        float identity = (float) kind.floatingIdentity();
        return new ReductionType<>(
                Codec.ofFloat(),
                identity,
                kind::combine,
                array -> array.length,
                (array, i) -> array[i],
                results,
                results::set);
    }

    static ReductionType<Double, double[]> of(Reduction kind, Doubles results) {
        double identity = kind.floatingIdentity();
        return new ReductionType<>(
                Codec.ofDouble(),
                identity,
                kind::combine,
                array -> array.length,
                (array, i) -> array[i],
                results,
                results::set);
    }

    T combine(T left, T right) {
        return combiner.apply(left, right);
    }
}
