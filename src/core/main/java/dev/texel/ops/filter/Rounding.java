package dev.texel.ops.filter;

/**
 * Divides by a positive number with no doubles, and rounds as a store does: to the nearest, with ties to even. Up to
 * 17 bits, a float's estimate of the quotient errs by far less than a half, which leaves two candidates for integers to
 * decide between. A larger quotient is only good for a store that saturates.
 */
public final class Rounding {
    private Rounding() {}

    public static int quotient(long dividend, long divisor) {
        int lower = Math.min((int) Math.floor((float) dividend * (1 / (float) divisor)), Integer.MAX_VALUE - 1);
        return 2 * dividend + (lower & 1) > (2L * lower + 1) * divisor ? lower + 1 : lower;
    }

    /** Does the same in ints, for a dividend of up to 30 bits with its sign. */
    public static int quotient(int dividend, int divisor) {
        int lower = (int) Math.floor((float) dividend * (1 / (float) divisor));
        return 2 * dividend + (lower & 1) > (2 * lower + 1) * divisor ? lower + 1 : lower;
    }

    /** Divides by a power of two, from 2 on. */
    static int shifted(int dividend, int bits) {
        return (dividend + (1 << (bits - 1)) - 1 + ((dividend >> bits) & 1)) >> bits;
    }
}
