package dev.texel.texture;

import static java.lang.Float.intBitsToFloat;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Pixel;
import dev.texel.data.Size;
import dev.texel.texture.unit.BorderColour;
import dev.texel.texture.unit.Encoding;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A sampler's border colour, rounded to an image's format.
 *
 * @param colour what makes a view that returns floats give this texel
 * @param low the texel's first four stored values, a 64-bit channel taking two
 * @param high the rest, of a pixel wider than a texel
 */
record BorderTexel(Float4 colour, Int4 low, Int4 high) {
    static BorderTexel of(TexturePlan layout) {
        Format format = layout.format();
        boolean srgb = layout.sampler().readMode() == ReadMode.SRGB;
        Pixel pixel = layout.sampler().border();
        if (pixel.equals(Float4.ZERO) || !layout.addresses().contains(Address.BORDER)) {
            return new BorderTexel(Float4.ZERO, Int4.ZERO, Int4.ZERO);
        }
        int[] values = stored(format, pixel);
        float[] colour = new float[4];
        for (int channel = 0; channel < format.channels(); channel++) {
            Encoding encoding = Encoding.of(format.component(), format.channels(), channel, layout.isScaled(), srgb);
            if (encoding != Encoding.INTEGER && pixel instanceof Float4 floats) {
                colour[channel] = floats.get(channel);
                values[channel] = BorderColour.stored(encoding, colour[channel]);
            } else if (encoding != Encoding.INTEGER) {
                colour[channel] = BorderColour.colourOf(encoding, values[channel]);
            }
        }
        return new BorderTexel(
                new Float4(colour[0], colour[1], colour[2], colour[3]),
                new Int4(values[0], values[1], values[2], values[3]),
                new Int4(values[4], values[5], values[6], values[7]));
    }

    /** Returns what makes a view of integers give this texel: the hardware takes the floats' bits, not their values. */
    Float4 bits() {
        return new Float4(
                intBitsToFloat(low.x()), intBitsToFloat(low.y()), intBitsToFloat(low.z()), intBitsToFloat(low.w()));
    }

    /** Rounds and saturates as any store does. */
    private static int[] stored(Format format, Pixel pixel) {
        Component component = format.component();
        int mask = component.isSigned() || component.bytes() > 2 ? -1 : component.scale();
        int bytes = Math.min(component.bytes(), Integer.BYTES);
        int[] values = new int[8];
        // Wrapped, since freeing an image's own memory briefly stops every thread.
        MemorySegment memory = Arena.ofAuto().allocate(format.pixelBytes());
        try (Image image = Image.wrap(format, Size.of(1), memory)) {
            image.set(0, 0, pixel);
        }
        for (int i = 0; i < format.pixelBytes() / bytes; i++) {
            int signed = switch (bytes) {
                case 1 -> memory.getAtIndex(JAVA_BYTE, i);
                case 2 -> memory.getAtIndex(JAVA_SHORT_UNALIGNED, i);
                default -> memory.getAtIndex(JAVA_INT_UNALIGNED, i);
            };
            values[i] = signed & mask;
        }
        return values;
    }
}
