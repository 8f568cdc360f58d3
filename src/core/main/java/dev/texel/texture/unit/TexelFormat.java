package dev.texel.texture.unit;

import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Int4;
import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Specialized;

/**
 * How texels lie in memory, and how their channels become results. A texel is carried as the up to four words that it
 * fills in memory, so that small channels share their loads.
 */
final class TexelFormat {
    private final Component component;
    private final Encoding colour;
    private final Encoding alpha;

    @Specialized
    private final int channels;

    TexelFormat(Component component, int channels, UnitState state) {
        this.component = component;
        this.channels = channels;
        this.colour = Encoding.of(component, channels, 0, state.readNormalized(), state.srgb());
        this.alpha = Encoding.of(component, channels, channels - 1, state.readNormalized(), state.srgb());
    }

    boolean isFilterable() {
        return colour != Encoding.INTEGER;
    }

    /** Returns the texel of a border colour. */
    Int4 border(Float4 rgba) {
        int bits = 8 * component.bytes();
        int[] words = new int[4];
        for (int channel = 0; channel < channels; channel++) {
            int stored = BorderColour.stored(encoding(channel), rgba.get(channel)) & (-1 >>> (32 - bits));
            words[channel * bits / 32] |= stored << (channel * bits % 32);
        }
        return new Int4(words[0], words[1], words[2], words[3]);
    }

    Int4 load(Memory memory, int x, int y, int z) {
        int bytes = channels * component.bytes();
        if (bytes < 4) {
            return new Int4(bytes == 1 ? memory.getByte(x, y, z, 0) : memory.getShort(x, y, z, 0), 0, 0, 0);
        }
        return new Int4(
                memory.getInt(x, y, z, 0),
                bytes > 4 ? memory.getInt(x, y, z, 1) : 0,
                bytes > 8 ? memory.getInt(x, y, z, 2) : 0,
                bytes > 8 ? memory.getInt(x, y, z, 3) : 0);
    }

    Int4 unfiltered(Int4 texel) {
        return new Int4(unfiltered(texel, 0), unfiltered(texel, 1), unfiltered(texel, 2), unfiltered(texel, 3));
    }

    private int unfiltered(Int4 texel, int channel) {
        return channel < channels ? encoding(channel).unfiltered(value(texel, channel)) : 0;
    }

    int gathered(Int4 texel, int channel) {
        return channel < channels ? encoding(channel).gathered(value(texel, channel)) : 0;
    }

    /** Filters one, two or four quads, the finer mipmap level first. */
    Int4 filtered(Tap[] taps) {
        return new Int4(
                filtered(taps, 0),
                channels > 1 ? filtered(taps, 1) : 0,
                channels > 2 ? filtered(taps, 2) : 0,
                channels > 2 ? filtered(taps, 3) : 0);
    }

    private int filtered(Tap[] taps, int channel) {
        Encoding encoding = encoding(channel);
        return switch (encoding) {
            case FLOAT32 -> Float32Shortcut.filter(taps, channel);
            case FLOAT16, SRGB -> FloatFilter.filter(encoding, taps, values(taps, channel));
            default ->
                encoding.fromSum(
                        colour == Encoding.UNORM8 && channels == 4 ? pairedSum(taps, channel) : sum(taps, channel));
        };
    }

    private int[] values(Tap[] taps, int channel) {
        int[] values = new int[taps.length];
        for (int i = 0; i < taps.length; i++) {
            values[i] = value(taps[i].texel(), channel);
        }
        return values;
    }

    private int sum(Tap[] taps, int channel) {
        int sum = 0;
        for (Tap tap : taps) {
            sum += tap.weight() * value(tap.texel(), channel);
        }
        return sum;
    }

    /** A sum of bytes fits in 16 bits, so channels 0 and 2 share their multiplications, as do 1 and 3. */
    private static int pairedSum(Tap[] taps, int channel) {
        int sums = 0;
        for (Tap tap : taps) {
            sums += tap.weight() * ((tap.texel().x() >>> (8 * (channel & 1))) & 0x00ff00ff);
        }
        return channel < 2 ? sums & 0xffff : sums >>> 16;
    }

    private Encoding encoding(int channel) {
        return channel == channels - 1 ? alpha : colour;
    }

    private int value(Int4 texel, int channel) {
        int offset = channel * component.bytes();
        int low = texel.get(offset >> 2) >>> (8 * (offset & 3));
        return switch (component) {
            case UINT8 -> channels == 1 ? low : low & 0xff;
            case UINT16, FLOAT16 -> channels == 1 ? low : low & 0xffff;
            case INT8 -> (byte) low;
            case INT16 -> (short) low;
            default -> low;
        };
    }
}
