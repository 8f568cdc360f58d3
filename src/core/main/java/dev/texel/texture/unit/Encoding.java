package dev.texel.texture.unit;

import static java.lang.Float.floatToRawIntBits;

import dev.texel.data.Component;

/** What the bits of one channel mean to the texture unit, and what it returns for them without filtering. */
public enum Encoding {
    /** In element read mode. */
    INTEGER,
    UNORM8,
    UNORM16,
    SNORM8,
    SNORM16,
    SRGB,
    FLOAT16,
    FLOAT32;

    static final int FLOAT32_NAN = 0x7fffffff;
    static final int FLOAT16_NAN = 0x7fffe000;
    static final int INFINITY = 0x7f800000;
    static final int LEAST_NORMAL = 0x00800000;
    static final int SIGN = 0x80000000;

    /** Returns the encoding of one channel. The sRGB flag does not apply to alpha, the last of two or four channels. */
    public static Encoding of(Component component, int channels, int channel, boolean readNormalized, boolean srgb) {
        if (!readNormalized && component.isScaled()) {
            return INTEGER;
        }
        return switch (component) {
            case UINT8 -> srgb && channel < (channels > 2 ? 3 : 1) ? SRGB : UNORM8;
            case UINT16 -> UNORM16;
            case INT8 -> SNORM8;
            case INT16 -> SNORM16;
            case FLOAT16 -> FLOAT16;
            case FLOAT32 -> FLOAT32;
            case UINT32, INT32, INT64, FLOAT64 -> INTEGER;
        };
    }

    /** Returns the word that a point filter gives for a stored value, which is sign-extended if it is an integer. */
    public int unfiltered(int value) {
        return switch (this) {
            case INTEGER, FLOAT32 -> value;
            case UNORM8 -> floatToRawIntBits(value / 255f);
            case UNORM16 -> unorm(value);
            case SNORM8 -> floatToRawIntBits(Math.max(value, -127) / 127f);
            case SNORM16 -> snorm(value);
            case SRGB -> MeasuredTables.SRGB[value & 0xff];
            case FLOAT16 -> isHalfNaN(value) ? widenNaN(value) : floatToRawIntBits(Float.float16ToFloat((short) value));
        };
    }

    /** Returns the word that a gather gives: that of a filter with one tap. */
    int gathered(int value) {
        return switch (this) {
            case INTEGER, UNORM8, UNORM16, SNORM16, SRGB -> unfiltered(value);
            case SNORM8 -> fromSum(value * Weights.WHOLE);
            case FLOAT16 -> isHalfNaN(value) ? FLOAT16_NAN : unfiltered(value);
            case FLOAT32 -> {
                int flushed = (value & ~SIGN) < LEAST_NORMAL ? value & SIGN : value;
                yield (value & ~SIGN) > INFINITY ? FLOAT32_NAN : flushed;
            }
        };
    }

    /** Returns the word that a filter gives for the weighted sum of normalized integers, which it widens to 16 bits. */
    int fromSum(int sum) {
        return switch (this) {
            case UNORM8 -> unorm(sum + ((sum + 128) >> 8));
            case UNORM16 -> unorm((sum + 128) >> 8);
            case SNORM8 -> snorm(sum + (((sum >> 4) + (sum >> 12) + 4) >> 3));
            case SNORM16 -> snorm((sum + 128) >> 8);
            case INTEGER, SRGB, FLOAT16, FLOAT32 -> throw new IllegalStateException("not a normalized integer");
        };
    }

    private static int unorm(int value) {
        return floatToRawIntBits(value / 65_535f);
    }

    private static int snorm(int value) {
        return floatToRawIntBits(Math.max(value, -32_767) / 32_767f);
    }

    private static boolean isHalfNaN(int half) {
        return (half & 0x7fff) > 0x7c00;
    }

    /** Keeps the payload, where Java's conversion may quiet it. */
    private static int widenNaN(int half) {
        return ((half << 16) & SIGN) | INFINITY | ((half & 0x3ff) << 13);
    }
}
