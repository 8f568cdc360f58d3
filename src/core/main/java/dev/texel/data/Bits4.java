package dev.texel.data;

/**
 * The bits that a pixel's four channels store, each in the low end of a long. They mean something only with the image's
 * {@link Component}. Moving a pixel this way loses nothing: not the payload of a half-precision NaN, nor the low bits
 * of a large 64-bit integer.
 *
 * {@snippet :
 * Image counts = Image.of(new Format(Component.INT64, 1), 2, 1);
 * counts.set(0, 0, new Bits4(Long.MAX_VALUE - 1, 0, 0, 0));
 * counts.set(1, 0, counts.getBits4(0, 0));
 * }
 *
 * @param x the first channel: red, or grey
 * @param y the second channel
 * @param z the third channel
 * @param w the fourth channel
 */
public record Bits4(long x, long y, long z, long w) implements Pixel {
    /** Returns the channel with this index, from 0 to 3. */
    public long get(int channel) {
        return switch (Channels.checked(channel)) {
            case 0 -> x;
            case 1 -> y;
            case 2 -> z;
            default -> w;
        };
    }
}
