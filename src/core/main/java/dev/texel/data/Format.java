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

    @Override
    public String toString() {
        return component.name().toLowerCase(Locale.ROOT) + (channels == 1 ? "" : "x" + channels);
    }
}
