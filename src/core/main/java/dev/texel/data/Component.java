package dev.texel.data;

import java.util.OptionalDouble;

/**
 * The type of one channel of a pixel.
 *
 * {@snippet :
 * Format microscope = new Format(Component.UINT16, 1);
 * }
 */
public enum Component {
    /** 0 to 255. */
    UINT8(1, 0, 0xff),
    /** -128 to 127. */
    INT8(1, Byte.MIN_VALUE, Byte.MAX_VALUE),
    /** 0 to 65,535. */
    UINT16(2, 0, 0xffff),
    /** -32,768 to 32,767. */
    INT16(2, Short.MIN_VALUE, Short.MAX_VALUE),
    /** 0 to 2³² - 1. */
    UINT32(4, 0, 0xffffffffL),
    /** Java's {@code int}. */
    INT32(4, Integer.MIN_VALUE, Integer.MAX_VALUE),
    /** Java's {@code long}. */
    INT64(8, Long.MIN_VALUE, Long.MAX_VALUE),
    /** IEEE 754 half precision. */
    FLOAT16(2, 0, 0),
    /** Java's {@code float}. */
    FLOAT32(4, 0, 0),
    /** Java's {@code double}. */
    FLOAT64(8, 0, 0);

    private final int bytes;
    final long min;
    final long max;

    Component(int bytes, long min, long max) {
        this.bytes = bytes;
        this.min = min;
        this.max = max;
    }

    /** Returns the size of one value. */
    public int bytes() {
        return bytes;
    }

    /** Tells whether this is a floating-point type. */
    public boolean isFloat() {
        return max == 0;
    }

    /** Tells whether values can be negative. */
    public boolean isSigned() {
        return isFloat() || min < 0;
    }

    /** Tells whether this is an 8- or 16-bit integer, whose floats run from 0 (or -1) to 1. */
    public boolean isScaled() {
        return !isFloat() && bytes <= 2;
    }

    /** Returns the stored number that reads as the float 1: the largest value of a scaled type, else 1. */
    public int scale() {
        return isScaled() ? (int) max : 1;
    }

    /**
     * Returns the stored number of full intensity: the largest of uint8 and uint16, and 1 in a float. Signed and wider
     * integers are measurements or counts, and have none.
     */
    public OptionalDouble white() {
        return isFloat() || (isScaled() && !isSigned()) ? OptionalDouble.of(scale()) : OptionalDouble.empty();
    }

    /** Returns the stored {@link Alpha} of an opaque pixel: 1 in a float, and an integer's largest value. */
    public double opaque() {
        return isFloat() ? 1 : max;
    }
}
