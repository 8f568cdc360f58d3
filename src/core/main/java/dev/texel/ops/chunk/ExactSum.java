package dev.texel.ops.chunk;

/** A sum of numbers that are not negative, which is the same in whatever order they come. */
public final class ExactSum {
    private static final int MANTISSA_BITS = 52;
    private static final int LOW_BITS = 26;

    /** For each power of two, how often it has been added. A mantissa goes in as two halves, so these cannot overflow. */
    private final long[] counts = new long[(1 << 11) + LOW_BITS];

    private boolean infinite;

    public void add(double term) {
        if (term == Double.POSITIVE_INFINITY) {
            infinite = true;
            return;
        }
        int exponent = Math.max(Math.getExponent(term), Double.MIN_EXPONENT);
        long mantissa = (long) Math.scalb(term, MANTISSA_BITS - exponent);
        counts[exponent - Double.MIN_EXPONENT] += mantissa & ((1 << LOW_BITS) - 1);
        counts[exponent - Double.MIN_EXPONENT + LOW_BITS] += mantissa >> LOW_BITS;
    }

    /** Returns the sum, rounded only now. */
    public double value() {
        double sum = 0;
        for (int i = 0; i < counts.length; i++) {
            sum += Math.scalb((double) counts[i], i + Double.MIN_EXPONENT - MANTISSA_BITS);
        }
        return infinite ? Double.POSITIVE_INFINITY : sum;
    }
}
