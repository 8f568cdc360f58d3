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

/** Pixels of three channels that lie end to end, seen as if each had the fourth, of zero, that Texel's images have. */
record UnpaddedPixels(MemorySegment bytes, int channelBytes) implements Memory.Packing {
    private static final MethodHandle NEW_IMAGE = InternalAccess.constructor(Image.class, Memory.class, Size.class);

    /** Returns an image whose accessors go straight to these pixels. */
    static Image asImage(Format format, Size size, MemorySegment pixels) {
        Memory memory = new Memory(
                format, size, new UnpaddedPixels(pixels, format.component().bytes()));
        try {
            return (Image) NEW_IMAGE.invokeExact(memory, size);
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    private int pixelBytes() {
        return 3 * channelBytes;
    }

    @Override
    public long load(long element, int offset, int count) {
        RaceCheck.access(bytes.address() + element * pixelBytes(), pixelBytes(), RaceCheck.Access.READ);
        long bits = 0;
        for (int i = Math.min(offset + count, pixelBytes()) - 1; i >= offset; i--) {
            bits = bits << Byte.SIZE | (bytes.get(JAVA_BYTE, element * pixelBytes() + i) & 0xff);
        }
        return bits;
    }

    @Override
    public void store(long element, int offset, int count, long value) {
        RaceCheck.access(bytes.address() + element * pixelBytes(), pixelBytes(), RaceCheck.Access.WRITE);
        for (int i = offset; i < Math.min(offset + count, pixelBytes()); i++) {
            bytes.set(JAVA_BYTE, element * pixelBytes() + i, (byte) (value >> (Byte.SIZE * (i - offset))));
        }
    }

    @Override
    public void unpack(MemorySegment target) {
        for (long pixel = 0; pixel < bytes.byteSize() / pixelBytes(); pixel++) {
            MemorySegment.copy(bytes, pixel * pixelBytes(), target, pixel * 4 * channelBytes, pixelBytes());
        }
    }
}
