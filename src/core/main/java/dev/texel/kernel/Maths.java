package dev.texel.kernel;

import dev.texel.kernel.maths.Angle;
import dev.texel.kernel.maths.FloatAngle;
import dev.texel.kernel.maths.FloatPowers;
import dev.texel.kernel.maths.Logarithm;
import dev.texel.kernel.maths.Powers;
import dev.texel.kernel.maths.Triangles;

/**
 * Elementary functions that give the same bits on every device and every JVM, which those of {@link Math} do not. In a
 * kernel, {@code Math.sin} and its kin compile to these.
 *
 * <p>Zeros, infinities and NaN give what {@link Math} specifies. Each error is a bound on the distance from the exact
 * result, in units in the last place, over the whole range of the type. Java picks the float versions for {@code int}
 * and {@code long} arguments too. Unless they say so they use no doubles, which makes them much faster on most GPUs.
 *
 * {@snippet :
 * Floats wave = Floats.allocate(1000);
 * Task task = Task.fill(wave, i -> Maths.exp(-0.01f * i) * Maths.sin(0.1f * i));
 * }
 */
public final class Maths {
    private Maths() {}

    /** Returns the sine of an angle in radians, within 2 ulps. */
    public static float sin(float x) {
        return x == 0 ? x : FloatAngle.of(x).sin();
    }

    /** Returns the sine of an angle in radians, within 1 ulp. */
    public static double sin(double x) {
        return x == 0 ? x : Angle.of(x).sin();
    }

    /** Returns the cosine of an angle in radians, within 2 ulps. */
    public static float cos(float x) {
        return FloatAngle.of(x).cos();
    }

    /** Returns the cosine of an angle in radians, within 1 ulp. */
    public static double cos(double x) {
        return Angle.of(x).cos();
    }

    /** Returns the tangent of an angle in radians, within 4 ulps. */
    public static float tan(float x) {
        return x == 0 ? x : FloatAngle.of(x).tan();
    }

    /** Returns the tangent of an angle in radians, within 1 ulp. */
    public static double tan(double x) {
        return x == 0 ? x : Angle.of(x).tan();
    }

    /** Returns the angle of the point (x, y), from -π to π, within 2 ulps. */
    public static float atan2(float y, float x) {
        return FloatAngle.atan2(y, x);
    }

    /** Returns the angle of the point (x, y), from -π to π, within 1 ulp. */
    public static double atan2(double y, double x) {
        return Triangles.atan2(y, x);
    }

    /** Returns e to the power x, within 1 ulp. */
    public static float exp(float x) {
        return FloatPowers.exp(x);
    }

    /** Returns e to the power x, within 1 ulp. */
    public static double exp(double x) {
        return Powers.exp(x);
    }

    /** Returns the natural logarithm, within 1 ulp. */
    public static float log(float x) {
        return FloatPowers.log(x);
    }

    /** Returns the natural logarithm, within 1 ulp. */
    public static double log(double x) {
        return new Logarithm(x).natural();
    }

    /** Returns a power, within 1 ulp, and exactly if a float can hold it. */
    public static float pow(float base, float exponent) {
        return FloatPowers.pow(base, exponent);
    }

    /** Returns a power, within 1 ulp, and exactly if a double can hold it. */
    public static double pow(double base, double exponent) {
        return Powers.pow(base, exponent);
    }

    /** Returns the arc tangent, from -π/2 to π/2, within 2 ulps. */
    public static float atan(float x) {
        return FloatAngle.atan2(x, 1);
    }

    /** Returns the arc tangent, from -π/2 to π/2, within 1 ulp. */
    public static double atan(double x) {
        return Triangles.atan2(x, 1);
    }

    /** Returns the arc sine, from -π/2 to π/2, within 1 ulp. It works in double. */
    public static float asin(float x) {
        return (float) asin((double) x);
    }

    /** Returns the arc sine, from -π/2 to π/2, within 1 ulp. */
    public static double asin(double x) {
        return Triangles.asin(x);
    }

    /** Returns the arc cosine, from 0 to π, within 1 ulp. It works in double. */
    public static float acos(float x) {
        return (float) acos((double) x);
    }

    /** Returns the arc cosine, from 0 to π, within 1 ulp. */
    public static double acos(double x) {
        return Triangles.acos(x);
    }

    /** Returns the logarithm to base 10, within 1 ulp, and exactly for a power of 10. It works in double. */
    public static float log10(float x) {
        return (float) log10((double) x);
    }

    /** Returns the logarithm to base 10, within 1 ulp, and exactly for a power of 10. */
    public static double log10(double x) {
        return new Logarithm(x).decimal();
    }

    /** Returns √(x² + y²), within 1 ulp, with no overflow or underflow on the way. It works in double. */
    public static float hypot(float x, float y) {
        return (float) hypot((double) x, (double) y);
    }

    /** Returns √(x² + y²), within 1 ulp, with no overflow or underflow on the way. */
    public static double hypot(double x, double y) {
        return Triangles.hypot(x, y);
    }

    /** Returns the hyperbolic tangent, within 1 ulp. It works in double. */
    public static float tanh(float x) {
        return (float) tanh((double) x);
    }

    /** Returns the hyperbolic tangent, within 1 ulp. */
    public static double tanh(double x) {
        return Powers.tanh(x);
    }

    /** Returns the cube root, within 1 ulp. It works in double. */
    public static float cbrt(float x) {
        return (float) cbrt((double) x);
    }

    /** Returns the cube root, within 1 ulp. */
    public static double cbrt(double x) {
        return Powers.cbrt(x);
    }
}
