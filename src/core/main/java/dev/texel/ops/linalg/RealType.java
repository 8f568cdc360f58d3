package dev.texel.ops.linalg;

import dev.texel.data.Buffer;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.ops.VectorAccess;
import dev.texel.texture.BufferTexture;

/**
 * The arithmetic of floats or of doubles, so that one kernel serves both. The compiler removes the boxing.
 *
 * @param <T> a number
 * @param <V> a buffer of them
 */
public sealed interface RealType<T, V extends Buffer> {
    Class<V> bufferType();

    V allocate(long length);

    T get(V buffer, long index);

    void set(V buffer, long index, T value);

    VectorView<T> texture(V buffer);

    T nearest(double value);

    T zero();

    T add(T a, T b);

    T fma(T a, T b, T c);

    default VectorView<T> view(V buffer, VectorAccess access) {
        return switch (access) {
            case LOADS -> index -> get(buffer, index);
            case TEXTURE -> texture(buffer);
        };
    }

    default V scratch(long length) {
        V buffer = allocate(length);
        buffer.markScratch();
        return buffer;
    }

    record OfFloat() implements RealType<Float, Floats> {
        @Override
        public Class<Floats> bufferType() {
            return Floats.class;
        }

        @Override
        public Floats allocate(long length) {
            return Floats.allocate(length);
        }

        @Override
        public Float get(Floats buffer, long index) {
            return buffer.get(index);
        }

        @Override
        public void set(Floats buffer, long index, Float value) {
            buffer.set(index, value);
        }

        @Override
        public VectorView<Float> texture(Floats buffer) {
            return BufferTexture.of(buffer)::fetch;
        }

        @Override
        public Float nearest(double value) {
            return (float) value;
        }

        @Override
        public Float zero() {
            return 0f;
        }

        @Override
        public Float add(Float a, Float b) {
            return a + b;
        }

        @Override
        public Float fma(Float a, Float b, Float c) {
            return Math.fma(a, b, c);
        }
    }

    record OfDouble() implements RealType<Double, Doubles> {
        @Override
        public Class<Doubles> bufferType() {
            return Doubles.class;
        }

        @Override
        public Doubles allocate(long length) {
            return Doubles.allocate(length);
        }

        @Override
        public Double get(Doubles buffer, long index) {
            return buffer.get(index);
        }

        @Override
        public void set(Doubles buffer, long index, Double value) {
            buffer.set(index, value);
        }

        @Override
        public VectorView<Double> texture(Doubles buffer) {
            return BufferTexture.of(buffer)::fetchDouble;
        }

        @Override
        public Double nearest(double value) {
            return value;
        }

        @Override
        public Double zero() {
            return 0.0;
        }

        @Override
        public Double add(Double a, Double b) {
            return a + b;
        }

        @Override
        public Double fma(Double a, Double b, Double c) {
            return Math.fma(a, b, c);
        }
    }
}
