package dev.texel.texture.filter;

import dev.texel.data.Double4;
import dev.texel.data.Float4;

/**
 * A point between texel centres along one axis, with the linear and cubic filters at that point, in float or in double.
 *
 * <p>A point at a centre selects that texel instead of multiplying its neighbours by 0, which would spread their NaNs.
 * Both filters also return a flat region exactly, although rounded weights do not add up to exactly 1.
 *
 * @param <T> the four channels
 */
public sealed interface Stencil<T> {
    /** Keeps the indices of the taps from overflowing. */
    int FAR_OUTSIDE = 1 << 30;

    /** Returns the last texel whose centre is not past the point. */
    int cell();

    T value(Texel texel);

    /** Returns a result in double precision, which is exact. */
    Double4 widened(T value);

    /** What a filter is given, in either precision. */
    interface Texel {
        /** Returns the numbers as floats, which the filter's caller may still have to scale. */
        Float4 dividends();

        Double4 doubles();
    }

    /** Blends the texels {@code cell} and {@code cell + 1}. */
    T linear(T a, T b);

    /** Blends the texels {@code cell - 1} to {@code cell + 2}. */
    T cubic(T a, T b, T c, T d);

    static int limit(int cell) {
        return Math.min(Math.max(cell, -FAR_OUTSIDE), FAR_OUTSIDE);
    }

    /**
     * A stencil in single precision.
     *
     * @param t the fraction of the way from {@code cell} to the next texel; 0 if the coordinate is NaN or infinite
     * @param forA the spline's weight for the tap {@code a}, as {@code forC} and {@code forD} are for theirs. That of
     *     {@code b} is implied, since the four add up to 1.
     */
    record OfFloat(int cell, float t, float forA, float forC, float forD) implements Stencil<Float4> {
        public static OfFloat at(float pixels) {
            float centred = pixels - 0.5f;
            float cell = (float) Math.floor(centred);
            return of(limit((int) cell), centred > cell ? centred - cell : 0);
        }

        public static OfFloat of(int cell, float t) {
            float outer = -0.5f * t * (1 - t);
            float inner = t * Math.fma(t, Math.fma(t, -1.5f, 2), 0.5f);
            return new OfFloat(cell, t, outer * (1 - t), inner, outer * t);
        }

        @Override
        public Float4 value(Texel texel) {
            return texel.dividends();
        }

        @Override
        public Double4 widened(Float4 value) {
            return new Double4(value.x(), value.y(), value.z(), value.w());
        }

        @Override
        public Float4 linear(Float4 a, Float4 b) {
            return new Float4(linear(a.x(), b.x()), linear(a.y(), b.y()), linear(a.z(), b.z()), linear(a.w(), b.w()));
        }

        private float linear(float a, float b) {
            float blend = a == b ? a : Math.fma(t, b, (1 - t) * a);
            return t == 0 ? a : blend;
        }

        @Override
        public Float4 cubic(Float4 a, Float4 b, Float4 c, Float4 d) {
            return new Float4(
                    cubic(a.x(), b.x(), c.x(), d.x()),
                    cubic(a.y(), b.y(), c.y(), d.y()),
                    cubic(a.z(), b.z(), c.z(), d.z()),
                    cubic(a.w(), b.w(), c.w(), d.w()));
        }

        private float cubic(float a, float b, float c, float d) {
            float blend = b + Math.fma(forC, c - b, Math.fma(forA, a - b, forD * (d - b)));
            return t == 0 ? b : blend;
        }
    }

    /** The same in double precision. */
    record OfDouble(int cell, double t, double forA, double forC, double forD) implements Stencil<Double4> {
        public static OfDouble at(double pixels) {
            double centred = pixels - 0.5;
            double cell = Math.floor(centred);
            return of(limit((int) cell), centred > cell ? centred - cell : 0);
        }

        public static OfDouble of(int cell, double t) {
            double outer = -0.5 * t * (1 - t);
            double inner = t * Math.fma(t, Math.fma(t, -1.5, 2), 0.5);
            return new OfDouble(cell, t, outer * (1 - t), inner, outer * t);
        }

        @Override
        public Double4 value(Texel texel) {
            return texel.doubles();
        }

        @Override
        public Double4 widened(Double4 value) {
            return value;
        }

        @Override
        public Double4 linear(Double4 a, Double4 b) {
            return new Double4(linear(a.x(), b.x()), linear(a.y(), b.y()), linear(a.z(), b.z()), linear(a.w(), b.w()));
        }

        private double linear(double a, double b) {
            double blend = a == b ? a : Math.fma(t, b, (1 - t) * a);
            return t == 0 ? a : blend;
        }

        @Override
        public Double4 cubic(Double4 a, Double4 b, Double4 c, Double4 d) {
            return new Double4(
                    cubic(a.x(), b.x(), c.x(), d.x()),
                    cubic(a.y(), b.y(), c.y(), d.y()),
                    cubic(a.z(), b.z(), c.z(), d.z()),
                    cubic(a.w(), b.w(), c.w(), d.w()));
        }

        private double cubic(double a, double b, double c, double d) {
            double blend = b + Math.fma(forC, c - b, Math.fma(forA, a - b, forD * (d - b)));
            return t == 0 ? b : blend;
        }
    }
}
