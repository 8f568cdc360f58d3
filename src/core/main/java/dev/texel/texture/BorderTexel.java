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
 * @param colour the border colour to give a view that returns floats, so that it reads this texel
 * @param low the texel's first four stored values, a 64-bit channel taking two
 * @param high the next four, if the pixel is wider than a texel
 */
record BorderTexel(Float4 colour, Int4 low, Int4 high) {
    static BorderTexel of(TexturePlan plan) {
        Format format = plan.format();
        boolean srgb = plan.sampler().readMode() == ReadMode.SRGB;
        Pixel pixel = plan.sampler().border();
        if (pixel.equals(Float4.ZERO) || !plan.addresses().contains(Address.BORDER)) {
            return new BorderTexel(Float4.ZERO, Int4.ZERO, Int4.ZERO);
        }
        int[] values = storedWords(format, pixel);
        float[] colour = new float[4];
        for (int channel = 0; channel < format.channels(); channel++) {
            Encoding encoding = Encoding.of(format.component(), format.channels(), channel, plan.isScaled(), srgb);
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

    /**
     * Returns the border colour to give a view that returns integers. The hardware takes the floats' bits, not their
     * values.
     */
    Float4 bits() {
        return new Float4(
                intBitsToFloat(low.x()), intBitsToFloat(low.y()), intBitsToFloat(low.z()), intBitsToFloat(low.w()));
    }

    /**
     * Stores the pixel in an image of one texel and reads it back, so that it is rounded and saturated as by any store.
     */
    private static int[] storedWords(Format format, Pixel pixel) {
        Component component = format.component();
        int mask = component.isSigned() || component.bytes() > 2 ? -1 : component.scale();
        int bytes = Math.min(component.bytes(), Integer.BYTES);
        int[] values = new int[8];
        // The collector frees this memory. Closing an image that owns its memory would briefly stop every thread.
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
