package dev.texel.texture.unit;

/** How the border colour becomes a texel of the texture's own format. Runs on the host alone. */
public final class BorderColour {
    private BorderColour() {}

    /** Returns the stored value of one channel. Bits above the channel's width are to be ignored. */
    public static int stored(Encoding encoding, float colour) {
        return switch (encoding) {
            case INTEGER, FLOAT32 -> Float.floatToRawIntBits(colour);
            case FLOAT16 -> half(colour);
            case UNORM8 -> normalized(limit(colour, 0), 8);
            case UNORM16 -> normalized(limit(colour, 0), 16);
            case SNORM8 -> normalized(limit(colour, -1), 7);
            case SNORM16 -> normalized(limit(colour, -1), 15);
            case SRGB -> srgb(limit(colour, 0));
        };
    }

    /** Returns a colour that becomes this stored value. The least signed integer gives -1, as the one above it does. */
    public static float colourOf(Encoding encoding, int stored) {
        if (encoding != Encoding.SRGB) {
            return Float.intBitsToFloat(encoding.unfiltered(stored));
        }
        double curve = stored / 255.0;
        return (float) (curve < 0.04045 ? curve / 12.92 : StrictMath.pow((curve + 0.055) / 1.055, 2.4));
    }

    private static float limit(float colour, float least) {
        return Float.isNaN(colour) ? 0 : Math.clamp(colour, least, 1);
    }

    private static int normalized(float colour, int bits) {
        int sixteenths = (int) Math.scalb(Math.abs(colour), bits + 4);
        int magnitude = (sixteenths - (sixteenths >> bits) + 7) >> 4;
        return colour < 0 ? -magnitude : magnitude;
    }

    private static int srgb(float colour) {
        float curve = 1.055f * (float) StrictMath.pow(colour, 0.41666f) - 0.055f;
        return (int) Math.rint(255 * (colour < 0.0031308f ? 12.92f * colour : curve));
    }

    /** Converts to float16, truncating towards zero as the hardware does. */
    private static int half(float colour) {
        if (Float.isNaN(colour)) {
            int bits = Float.floatToRawIntBits(colour);
            return ((bits >>> 16) & 0x8000) | 0x7c00 | Math.max((bits >> 13) & 0x3ff, 1);
        }
        short nearest = Float.floatToFloat16(colour);
        return (nearest & 0xffff) - (Math.abs(Float.float16ToFloat(nearest)) > Math.abs(colour) ? 1 : 0);
    }
}
