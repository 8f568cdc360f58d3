package dev.texel.data;

/**
 * Four doubles: the numbers that a pixel stores, unscaled.
 *
 * {@snippet :
 * Double4 mean = new Double4(1, 0, 0, 1).plus(Double4.all(1)).times(0.5);
 * }
 *
 * @param x the first channel: red, or grey
 * @param y the second channel
 * @param z the third channel
 * @param w the fourth channel
 */
public record Double4(double x, double y, double z, double w) implements Pixel {
    /** Zero in every channel. */
    public static final Double4 ZERO = all(0);

    /** Returns one value in every channel. */
    public static Double4 all(double value) {
        return new Double4(value, value, value, value);
    }

    /** Returns the channel with this index, from 0 to 3. */
    public double get(int channel) {
        return switch (Channels.checked(channel)) {
            case 0 -> x;
            case 1 -> y;
            case 2 -> z;
            default -> w;
        };
    }

    /** Returns the sum, channel by channel. */
    public Double4 plus(Double4 other) {
        return new Double4(x + other.x, y + other.y, z + other.z, w + other.w);
    }

    /** Returns the difference, channel by channel. */
    public Double4 minus(Double4 other) {
        return new Double4(x - other.x, y - other.y, z - other.z, w - other.w);
    }

    /** Returns the product, channel by channel. */
    public Double4 times(Double4 other) {
        return new Double4(x * other.x, y * other.y, z * other.z, w * other.w);
    }

    /** Returns every channel multiplied by one factor. */
    public Double4 times(double factor) {
        return times(all(factor));
    }

    /** Returns the sum of the channels' products, added from x to w. */
    public double dot(Double4 other) {
        return x * other.x + y * other.y + z * other.z + w * other.w;
    }
}
