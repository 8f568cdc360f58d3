package dev.texel.kernel.maths;

import static java.lang.Math.fma;

/**
 * A number as 2^exponent × (1 + ratio) / (1 - ratio), whose logarithm is exponent × ln 2 + 2 atanh ratio. The ratio is
 * at most 0.172, so the series of atanh is short.
 */
public final class Logarithm {
    static final DoubleDouble LN_2 = new DoubleDouble(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
    private static final DoubleDouble LOG10_E = new DoubleDouble(0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57);
    private static final DoubleDouble TWO_THIRDS = new DoubleDouble(0x1.5555555555555p-1, 0x1.5555555555555p-55);
    private static final DoubleDouble TWO_FIFTHS = new DoubleDouble(0x1.999999999999ap-2, -0x1.999999999999ap-56);
    private static final long BITS_OF_ROOT_HALF = 0x3FE6_A09E_667F_3BCDL;

    private final double x;
    private final int exponent;
    private final DoubleDouble ratio;

    public Logarithm(double x) {
        boolean subnormal = x < Double.MIN_NORMAL;
        long bits = Double.doubleToRawLongBits(subnormal ? x * 0x1p54 : x);
        long shift = (bits - BITS_OF_ROOT_HALF) >> 52;
        double nearOne = Double.longBitsToDouble(bits - (shift << 52));
        this.x = x;
        this.exponent = (int) shift - (subnormal ? 54 : 0);
        this.ratio = DoubleDouble.of(nearOne - 1).over(DoubleDouble.orderedSum(1, nearOne));
    }

    public double natural() {
        return orSpecial(to58Bits().high());
    }

    public double decimal() {
        return orSpecial(to58Bits().times(LOG10_E).rounded());
    }

    /** Returns the natural logarithm to about 58 bits, if the number is positive and finite. */
    DoubleDouble to58Bits() {
        double s = ratio.high();
        double square = s * s;
        double series = fma(square, fma(square, seriesTail(square), TWO_FIFTHS.high()), TWO_THIRDS.high());
        double low = fma(s * square, series, ratio.low() * fma(2, square, 2));
        return LN_2.times(exponent).plus(new DoubleDouble(2 * s, low));
    }

    /** Returns the natural logarithm to about 68 bits, since a power multiplies the error by up to 745. */
    DoubleDouble to68Bits() {
        DoubleDouble square = ratio.times(ratio);
        double z = square.rounded();
        DoubleDouble fromFifth = TWO_FIFTHS.plus(DoubleDouble.of(z * seriesTail(z)));
        DoubleDouble fromThird = TWO_THIRDS.plus(square.times(fromFifth));
        DoubleDouble series = DoubleDouble.of(2).plus(square.times(fromThird)).times(ratio);
        DoubleDouble total = LN_2.times(exponent).plus(series);
        return new DoubleDouble(orSpecial(total.high()), total.low());
    }

    private double orSpecial(double usual) {
        double special = x == 0 ? Double.NEGATIVE_INFINITY : x > 0 ? x : Double.NaN;
        return x > 0 && x < Double.POSITIVE_INFINITY ? usual : special;
    }

    /** Returns 2 (atanh s - s - s³/3 - s⁵/5) / s⁷, where z = s². */
    private static double seriesTail(double z) {
        double p = fma(0x1.b2e378ab53d99p-4, z, 0x1.acf803d4129bdp-4);
        p = fma(p, z, 0x1.e1effd2734c85p-4);
        p = fma(p, z, 0x1.1110f7ff968dp-3);
        p = fma(p, z, 0x1.3b13b16b5925fp-3);
        p = fma(p, z, 0x1.745d1745a3dfap-3);
        p = fma(p, z, 0x1.c71c71c71c823p-3);
        return fma(p, z, 0x1.2492492492492p-2);
    }
}
