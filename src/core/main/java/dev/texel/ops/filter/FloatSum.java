package dev.texel.ops.filter;

import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

import dev.texel.data.Bits4;
import dev.texel.data.Double4;
import dev.texel.data.Float4;

/**
 * A compensated sum of pixels of float16, which are too small to overflow it. It is nearly as precise as a double.
 *
 * @param rounded the plain sum in floats, which has the right NaNs, infinities and signs of zero
 * @param lost the sum of what its roundings dropped
 */
record FloatSum(Float4 rounded, Float4 lost) {
    static final FloatSum EMPTY = of(Float4.all(-0f));

    static FloatSum of(Float4 pixel) {
        return new FloatSum(pixel, Float4.ZERO);
    }

    /** Returns the sum of which these are the {@link #bits}. */
    static FloatSum of(Bits4 bits) {
        return new FloatSum(unpacked(bits, Integer.SIZE), unpacked(bits, 0));
    }

    /** Knuth's two-sum finds the error of each addition exactly. */
    FloatSum plus(Float4 term) {
        Float4 sum = rounded.plus(term);
        Float4 added = sum.minus(rounded);
        return new FloatSum(sum, lost.plus(rounded.minus(sum.minus(added)).plus(term.minus(added))));
    }

    FloatSum plus(FloatSum other) {
        return new FloatSum(rounded, lost.plus(other.lost)).plus(other.rounded);
    }

    Float4 inFloats() {
        return rounded.plus(correction());
    }

    Double4 inDoubles() {
        return Precision.widened(rounded).plus(Precision.widened(correction()));
    }

    /** Returns both floats of each channel, as a pixel of int64. */
    Bits4 bits() {
        return new Bits4(packed(0), packed(1), packed(2), packed(3));
    }

    private Float4 correction() {
        return new Float4(usable(lost.x()), usable(lost.y()), usable(lost.z()), usable(lost.w()));
    }

    /** An infinite term makes the error NaN, and an error of +0 would turn a sum of -0 into +0. */
    private static float usable(float error) {
        return Math.abs(error) > 0 ? error : -0f;
    }

    private long packed(int channel) {
        return (long) floatToRawIntBits(rounded.get(channel)) << Integer.SIZE
                | Integer.toUnsignedLong(floatToRawIntBits(lost.get(channel)));
    }

    private static Float4 unpacked(Bits4 bits, int shift) {
        return new Float4(
                intBitsToFloat((int) (bits.x() >> shift)),
                intBitsToFloat((int) (bits.y() >> shift)),
                intBitsToFloat((int) (bits.z() >> shift)),
                intBitsToFloat((int) (bits.w() >> shift)));
    }
}
