package dev.texel.data;

/**
 * Four floats: a pixel as a texture returns it, or a point.
 * In an image of 8- or 16-bit integers, 1 is the largest value.
 *
 * {@snippet :
 * Float4 mean = new Float4(1, 0, 0, 1).plus(Float4.all(1)).times(0.5f);
 * }
 *
 * @param x the first channel: red, or grey
 * @param y the second channel
 * @param z the third channel
 * @param w the fourth channel
 */
public record Float4(float x, float y, float z, float w) implements Pixel {
    /** Zero in every channel. */
    public static final Float4 ZERO = all(0);

    /** Returns one value in every channel. */
    public static Float4 all(float value) {
        return new Float4(value, value, value, value);
    }

    /** Returns the channel with this index, from 0 to 3. */
    public float get(int channel) {
        return switch (Channels.checked(channel)) {
            case 0 -> x;
            case 1 -> y;
            case 2 -> z;
            default -> w;
        };
    }

    /** Returns the sum, channel by channel. */
    public Float4 plus(Float4 other) {
        return new Float4(x + other.x, y + other.y, z + other.z, w + other.w);
    }

    /** Returns the difference, channel by channel. */
    public Float4 minus(Float4 other) {
        return new Float4(x - other.x, y - other.y, z - other.z, w - other.w);
    }

    /** Returns the product, channel by channel. */
    public Float4 times(Float4 other) {
        return new Float4(x * other.x, y * other.y, z * other.z, w * other.w);
    }

    /** Returns every channel multiplied by one factor. */
    public Float4 times(float factor) {
        return times(all(factor));
    }

    /** Returns the sum of the channels' products, added from x to w. */
    public float dot(Float4 other) {
        return x * other.x + y * other.y + z * other.z + w * other.w;
    }
}
