package dev.texel.kernel.maths;

/**
 * A huge angle in units of π/2, by Payne and Hanek's method. Of the bits of 2/π, the early ones add only whole turns
 * and the late ones are too small to matter, so 192 of them serve, picked by the angle's exponent.
 *
 * @param quadrant the nearest whole number, modulo 4
 * @param high the signed rest, in units of 2⁻⁶⁴
 * @param low the next 64 bits of the rest
 */
record QuarterTurns(int quadrant, long high, long low) {
    /** Reduces {@code significand × 2^exponent} radians, where the exponent is at least -62. */
    static QuarterTurns of(long significand, int exponent) {
        int firstBit = exponent + 62;
        int firstWord = firstBit >> 6;
        long top = 0;
        long middle = 0;
        long bottom = 0;
        long previous = 0;
        for (int index = firstWord; index < firstWord + 4; index++) {
            long word = wordOfTwoOverPi(index);
            top = middle;
            middle = bottom;
            bottom = previous << firstBit | word >>> 1 >>> ~firstBit; // shift counts are taken modulo 64
            previous = word;
        }
        long partial = significand * middle;
        long low = partial + Math.unsignedMultiplyHigh(significand, bottom);
        long carry = low + Long.MIN_VALUE < partial + Long.MIN_VALUE ? 1 : 0;
        long high = significand * top + Math.unsignedMultiplyHigh(significand, middle) + carry;
        return new QuarterTurns((int) ((high + (1L << 61)) >>> 62), high << 2 | low >>> 62, low << 2);
    }

    /**
     * Returns 64 bits of 2/π, of which word 0 is the integer part. It is a switch so that a kernel has no table to
     * upload.
     */
    private static long wordOfTwoOverPi(int index) {
        return switch (index) {
            case 1 -> 0xA2F9836E4E441529L;
            case 2 -> 0xFC2757D1F534DDC0L;
            case 3 -> 0xDB6295993C439041L;
            case 4 -> 0xFE5163ABDEBBC561L;
            case 5 -> 0xB7246E3A424DD2E0L;
            case 6 -> 0x06492EEA09D1921CL;
            case 7 -> 0xFE1DEB1CB129A73EL;
            case 8 -> 0xE88235F52EBB4484L;
            case 9 -> 0xE99C7026B45F7E41L;
            case 10 -> 0x3991D639835339F4L;
            case 11 -> 0x9C845F8BBDF9283BL;
            case 12 -> 0x1FF897FFDE05980FL;
            case 13 -> 0xEF2F118B5A0A6D1FL;
            case 14 -> 0x6D367ECF27CB09B7L;
            case 15 -> 0x4F463F669E5FEA2DL;
            case 16 -> 0x7527BAC7EBE5F17BL;
            case 17 -> 0x3D0739F78A5292EAL;
            case 18 -> 0x6BFB5FB11F8D5D08L;
            case 19 -> 0x56033046FC7B6BABL;
            default -> 0;
        };
    }
}
