package dev.texel.ops.filter;

/**
 * Finds remainders by one positive number with a multiplication by its reciprocal, after Granlund and Montgomery
 * (1994). Neither a GPU nor a CPU's vector unit can divide integers.
 *
 * @param reciprocal unsigned, and rounded up
 */
record Modulus(int divisor, int reciprocal, int shift) {
    static Modulus of(int divisor) {
        int shift = 31 + Integer.SIZE - Integer.numberOfLeadingZeros(divisor - 1);
        return new Modulus(divisor, (int) Math.ceilDiv(1L << shift, divisor), shift);
    }

    /** Gives what {@link Math#floorMod} does. A negative number's quotient is the complement of its complement's. */
    int reduce(int number) {
        int sign = number >> 31;
        long product = Integer.toUnsignedLong(number ^ sign) * Integer.toUnsignedLong(reciprocal);
        return number - ((int) (product >>> shift) ^ sign) * divisor;
    }
}
