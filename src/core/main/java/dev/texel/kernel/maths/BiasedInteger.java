package dev.texel.kernel.maths;

import static java.lang.Math.fma;

/**
 * An integer below 2²², held in the last bits of a float by adding a large offset, which also rounds it. It can then be
 * read as a float or as an int without a conversion instruction, which is slow on a GPU.
 */
record BiasedInteger(float shifted) {
    private static final float OFFSET = 0x1.8p23f;

    static BiasedInteger nearestProduct(float a, float b) {
        return new BiasedInteger(fma(a, b, OFFSET));
    }

    float asFloat() {
        return shifted - OFFSET;
    }

    /** Returns an int whose last 22 bits are the integer's, which takes no instruction. */
    int lowBits() {
        return Float.floatToRawIntBits(shifted);
    }

    int asInt() {
        return lowBits() - Float.floatToRawIntBits(OFFSET);
    }
}
