package dev.texel.data;

/**
 * Four ints: the integers that a pixel stores, unscaled. An unsigned 32-bit value is carried as its bits.
 *
 * {@snippet :
 * Image.of(Format.RGBA8, 2, 2).set(0, 0, new Int4(255, 128, 0, 255));
 * }
 *
 * @param x the first channel: red, or grey
 * @param y the second channel
 * @param z the third channel
 * @param w the fourth channel
 */
public record Int4(int x, int y, int z, int w) implements Pixel {
    /** Zero in every channel. */
    public static final Int4 ZERO = all(0);

    /** Returns one value in every channel. */
    public static Int4 all(int value) {
        return new Int4(value, value, value, value);
    }

    /** Returns the channel with this index, from 0 to 3. */
    public int get(int channel) {
        return switch (Channels.checked(channel)) {
            case 0 -> x;
            case 1 -> y;
            case 2 -> z;
            default -> w;
        };
    }
}
