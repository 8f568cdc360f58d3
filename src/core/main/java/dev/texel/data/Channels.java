package dev.texel.data;

import dev.texel.data.memory.Memory;

/** Converts between a channel's stored bits and Java's numbers. Kernels compile this, specialized to one component. */
final class Channels {
    private Channels() {}

    static int checked(int channel) {
        return Memory.checkIndex(channel, 4);
    }

    /** Returns the value as a texture with a point filter would. */
    static float toFloat(Component type, long bits) {
        return switch (type) {
            case UINT8, INT8, UINT16, INT16 -> Math.max(toInt(type, bits), -type.scale()) / (float) type.scale();
            case INT32 -> (float) (int) bits;
            case UINT32, INT64 -> (float) bits;
            case FLOAT16 -> Float.float16ToFloat((short) bits);
            case FLOAT32 -> Float.intBitsToFloat((int) bits);
            case FLOAT64 -> (float) Double.longBitsToDouble(bits);
        };
    }

    static double toDouble(Component type, long bits) {
        return switch (type) {
            case UINT8, INT8, UINT16, INT16, INT32 -> toInt(type, bits);
            case UINT32, INT64 -> (double) bits;
            case FLOAT16, FLOAT32 -> toFloat(type, bits);
            case FLOAT64 -> Double.longBitsToDouble(bits);
        };
    }

    static int toInt(Component type, long bits) {
        return switch (type) {
            case INT8 -> (byte) bits;
            case INT16 -> (short) bits;
            case UINT8, UINT16, UINT32, INT32 -> (int) bits;
            case INT64 -> Math.clamp(bits, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case FLOAT16, FLOAT32, FLOAT64 -> (int) Math.rint(toDouble(type, bits));
        };
    }

    static long fromPixel(Format format, Pixel pixel, int channel) {
        if (channel >= format.channels()) {
            return 0;
        }
        return switch (pixel) {
            case null ->
                throw new NullPointerException("a pixel that is stored, or that a kernel returns, cannot be null");
            case Float4 floats -> fromFloat(format.component(), floats.get(channel));
            case Int4 ints -> fromInt(format.component(), ints.get(channel));
            case Double4 doubles -> fromDouble(format.component(), doubles.get(channel));
            case Bits4 bits -> bits.get(channel);
        };
    }

    static long fromFloat(Component type, float value) {
        return switch (type) {
            case UINT8, INT8, UINT16, INT16 -> fromInt(type, (int) Math.rint(value * type.scale()));
            case FLOAT16 -> Float.floatToFloat16(value);
            case FLOAT32 -> Float.floatToRawIntBits(value);
            case UINT32, INT32, INT64, FLOAT64 -> fromDouble(type, value);
        };
    }

    static long fromDouble(Component type, double value) {
        return switch (type) {
            case UINT8, INT8, UINT16, INT16, INT32 -> fromInt(type, (int) Math.rint(value));
            case UINT32, INT64 -> Math.min(Math.max((long) Math.rint(value), type.min), type.max);
            case FLOAT16 -> Float.floatToFloat16(roundToOdd(value));
            case FLOAT32 -> Float.floatToRawIntBits((float) value);
            case FLOAT64 -> Double.doubleToRawLongBits(value);
        };
    }

    static long fromInt(Component type, int value) {
        return switch (type) {
            case UINT8, INT8, UINT16, INT16 -> Math.min(Math.max(value, (int) type.min), (int) type.max);
            case UINT32, INT32, INT64 -> value;
            case FLOAT16 -> Float.floatToFloat16((float) value);
            case FLOAT32 -> Float.floatToRawIntBits((float) value);
            case FLOAT64 -> Double.doubleToRawLongBits(value);
        };
    }

    /** Narrows so that a second rounding, to half precision, gives what one rounding would. */
    private static float roundToOdd(double value) {
        float nearest = (float) value;
        // Bits are compared so that the compiler can decide this for a widened float, which then needs no doubles.
        if (Double.doubleToRawLongBits(nearest) == Double.doubleToRawLongBits(value) || Double.isNaN(value)) {
            return nearest;
        }
        int towardsZero = Float.floatToRawIntBits(nearest) - (Math.abs(nearest) > Math.abs(value) ? 1 : 0);
        return Float.intBitsToFloat(towardsZero | 1);
    }

    /** Returns the count for a scaled integer. One past ±1 was surely a count, which is harmless if it saturates too. */
    static int unscaled(Component type, int value) {
        if (!type.isScaled()) {
            // As a count, a negative int would stand for the upper half of UINT32.
            return type == Component.UINT32 ? Math.max(value, 0) : value;
        }
        if (value >= -1 && value <= 1) {
            return value * type.scale();
        }
        if (value > (int) type.min && value < (int) type.max) {
            throw new IllegalArgumentException(
                    "set scales its value, so that 1 is white in 8 or 16 bits: store a count with setInt");
        }
        return value;
    }

    static long fromLong(Component type, long value) {
        return switch (type) {
            case UINT8, INT8, UINT16, INT16 ->
                fromInt(type, unscaled(type, Math.clamp(value, Integer.MIN_VALUE, Integer.MAX_VALUE)));
            case UINT32, INT32, INT64 -> Math.min(Math.max(value, type.min), type.max);
            case FLOAT16, FLOAT32 -> fromFloat(type, (float) value);
            case FLOAT64 -> Double.doubleToRawLongBits((double) value);
        };
    }
}
