package dev.texel.data;

import dev.texel.data.memory.Specialized;
import java.util.Locale;
import java.util.Objects;

/**
 * What one pixel holds. Three channels are stored as four, as the texture unit needs; the fourth reads as 0.
 *
 * {@snippet :
 * Format flow = new Format(Component.FLOAT32, 2);
 * }
 *
 * @param component the type of every channel
 * @param channels from 1 to 4
 */
public record Format(Component component, @Specialized int channels) {
    /** One unsigned byte. */
    public static final Format GREY8 = new Format(Component.UINT8, 1);

    /** One unsigned 16-bit integer. */
    public static final Format GREY16 = new Format(Component.UINT16, 1);

    /** Three unsigned bytes. */
    public static final Format RGB8 = new Format(Component.UINT8, 3);

    /** Four unsigned bytes. */
    public static final Format RGBA8 = new Format(Component.UINT8, 4);

    /** One float. */
    public static final Format FLOAT = new Format(Component.FLOAT32, 1);

    /** Four floats. */
    public static final Format FLOAT4 = new Format(Component.FLOAT32, 4);

    /** One double. */
    public static final Format DOUBLE = new Format(Component.FLOAT64, 1);

    /** Throws {@link IllegalArgumentException} unless there are 1 to 4 channels. */
    public Format {
        Objects.requireNonNull(component, "component");
        if (channels < 1 || channels > 4) {
            throw new IllegalArgumentException("a format has 1 to 4 channels, not " + channels);
        }
    }

    /** Returns the number of channels in memory: 1, 2 or 4. */
    public int storedChannels() {
        return channels == 3 ? 4 : channels;
    }

    /** Returns the size of one pixel in memory. */
    public int pixelBytes() {
        return storedChannels() * component.bytes();
    }

    /** Returns the bits that an image of this format would store for a value. Kernels may call this. */
    public Bits4 encode(Pixel value) {
        return new Bits4(bits(value, 0), bits(value, 1), bits(value, 2), bits(value, 3));
    }

    /** Returns the stored numbers of a pixel of this format, as {@code getDouble4} does. Kernels may call this. */
    public Double4 decode(Bits4 bits) {
        return new Double4(
                Channels.toDouble(component, bits.x()),
                Channels.toDouble(component, bits.y()),
                Channels.toDouble(component, bits.z()),
                Channels.toDouble(component, bits.w()));
    }

    private long bits(Pixel value, int channel) {
        long bits = Channels.fromPixel(this, value, channel);
        int unused = Integer.SIZE - Byte.SIZE * component.bytes();
        return unused < 0 ? bits : Integer.toUnsignedLong((int) bits & (-1 >>> unused));
    }

    @Override
    public String toString() {
        return component.name().toLowerCase(Locale.ROOT) + (channels == 1 ? "" : "x" + channels);
    }
}
