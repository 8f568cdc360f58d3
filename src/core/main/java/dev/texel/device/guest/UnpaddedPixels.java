package dev.texel.device.guest;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.memory.InternalAccess;
import dev.texel.data.memory.Memory;
import dev.texel.device.spi.NativeLibrary;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Reads pixels of three channels that lie end to end as if each had the fourth, of zero, that Texel's images have. */
record UnpaddedPixels(MemorySegment pixels, int pixelBytes) implements Memory.Loader {
    private static final MethodHandle NEW_IMAGE = InternalAccess.constructor(Image.class, Memory.class, Size.class);

    /** Returns an image that the JVM reads straight from these pixels. Stores and devices do not reach them. */
    static Image asImage(Format format, Size size, MemorySegment pixels) {
        Memory memory = new Memory(
                format, size, new UnpaddedPixels(pixels, 3 * format.component().bytes()));
        try {
            return (Image) NEW_IMAGE.invokeExact(memory, size);
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    @Override
    public long load(Memory memory, long element, int offset, int bytes) {
        long bits = 0;
        for (int i = Math.min(offset + bytes, pixelBytes) - 1; i >= offset; i--) {
            bits = bits << Byte.SIZE | (pixels.get(JAVA_BYTE, element * pixelBytes + i) & 0xff);
        }
        return bits;
    }
}
