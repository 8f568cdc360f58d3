package dev.texel.io.spi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.texel.data.Format;
import dev.texel.data.Image;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;

/**
 * Copies between the memory of an image or a buffer, and runs of pixels as files pack them. Memory pads three channels
 * to four, and files do not. Pixels are numbered in row-major order. Threads may copy distinct pixels at once.
 */
public record PackedPixels(Format format, MemorySegment memory) {
    /** The number of pixels in a run that stays in the cache. */
    public static final int RUN = 1 << 14;

    private static final ValueLayout.OfInt WORD = JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    /**
     * Every row of a photograph passes through one of these. A loop over plain arrays is compiled soonest, which
     * matters where all cores run it at once, and until then fight over the JVM's counters of its calls.
     */
    private static final ThreadLocal<int[]> WORDS = ThreadLocal.withInitial(() -> new int[RUN]);

    public interface Action {
        void accept(PackedPixels pixels) throws IOException;
    }

    public static void read(Image image, Action reader) throws IOException {
        lend(image::read, image.format(), reader);
    }

    /** Calls {@code Data.read} or {@code Data.write}, whose callback could not itself throw {@link IOException}. */
    public static void lend(Consumer<Consumer<MemorySegment>> lender, Format format, Action action) throws IOException {
        try {
            lender.accept(memory -> {
                try {
                    action.accept(new PackedPixels(format, memory));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Lends zeroed native memory for some pixels. It is shared, so that an image can wrap it. */
    public static void withRoomFor(Format format, long count, Action action) throws IOException {
        try (Arena arena = Arena.ofShared()) {
            action.accept(new PackedPixels(format, arena.allocate(count * format.pixelBytes(), Long.BYTES * 8)));
        }
    }

    public static int packedBytes(Format format) {
        return format.channels() * format.component().bytes();
    }

    public int packedBytes() {
        return packedBytes(format);
    }

    public long count() {
        return memory.byteSize() / format.pixelBytes();
    }

    /** Returns one of several equal parts. */
    public PackedPixels slice(int index, int parts) {
        long bytes = memory.byteSize() / parts;
        return new PackedPixels(format, memory.asSlice(index * bytes, bytes));
    }

    /** Stores pixels that are in native byte order, each {@code step} pixels after the last. */
    public void put(byte[] packed, int count, long first, long step) {
        int stored = format.pixelBytes();
        if (step == 1 && format.channels() != 3) {
            MemorySegment.copy(packed, 0, memory, JAVA_BYTE, first * stored, count * stored);
        } else if (packedBytes() == 3) {
            putThreeBytes(packed, count, first, step);
        } else {
            int size = format.component().bytes();
            for (int channel = 0; channel < format.channels(); channel++) {
                putChannel(packed, channel * size, packedBytes(), channel, count, first, step);
            }
        }
    }

    private void putThreeBytes(byte[] packed, int count, long first, long step) {
        int[] words = WORDS.get();
        for (int done = 0; done < count; done += RUN) {
            int run = Math.min(count - done, RUN);
            pad(packed, 3 * done, words, run);
            if (step == 1) {
                MemorySegment.copy(words, 0, memory, WORD, 4 * (first + done), run);
            } else {
                for (int i = 0; i < run; i++) {
                    memory.set(WORD, 4 * (first + (done + i) * step), words[i]);
                }
            }
        }
    }

    private static void pad(byte[] packed, int from, int[] words, int count) {
        for (int i = 0, at = from; i < count; i++, at += 3) {
            words[i] = (packed[at] & 0xff) | (packed[at + 1] & 0xff) << 8 | (packed[at + 2] & 0xff) << 16;
        }
    }

    /** Stores one channel from samples in native byte order, which lie {@code stride} bytes apart. */
    public void putChannel(byte[] samples, int from, int stride, int channel, int count, long first, long step) {
        int size = format.component().bytes();
        long to = first * format.pixelBytes() + (long) channel * size;
        copy(size, count, MemorySegment.ofArray(samples), from, stride, memory, to, step * format.pixelBytes());
    }

    /** Copies a run of pixels out, packed in this byte order. */
    public void get(long first, int count, byte[] packed, ByteOrder order) {
        int stored = format.pixelBytes();
        int size = format.component().bytes();
        if (format.channels() != 3) {
            MemorySegment.copy(memory, JAVA_BYTE, first * stored, packed, 0, count * stored);
        } else if (size == 1) {
            getThreeBytes(first, count, packed);
        } else {
            MemorySegment target = MemorySegment.ofArray(packed);
            for (long offset = 0; offset < packedBytes(); offset += size) {
                copy(size, count, memory, first * stored + offset, stored, target, offset, packedBytes());
            }
        }
        reorder(packed, count * packedBytes(), size, order);
    }

    private void getThreeBytes(long first, int count, byte[] packed) {
        int[] words = WORDS.get();
        for (int done = 0; done < count; done += RUN) {
            int run = Math.min(count - done, RUN);
            MemorySegment.copy(memory, WORD, 4 * (first + done), words, 0, run);
            for (int i = 0, at = 3 * done; i < run; i++, at += 3) {
                packed[at] = (byte) words[i];
                packed[at + 1] = (byte) (words[i] >> 8);
                packed[at + 2] = (byte) (words[i] >> 16);
            }
        }
    }

    /** Stores every pixel from a file that has them end to end. */
    public void readFrom(InputFile input, long position, ByteOrder order) throws IOException {
        byte[] run = new byte[RUN * packedBytes()];
        for (long first = 0; first < count(); first += RUN) {
            int count = (int) Math.min(RUN, count() - first);
            input.readFully(position + first * packedBytes(), ByteBuffer.wrap(run, 0, count * packedBytes()));
            reorder(run, count * packedBytes(), format.component().bytes(), order);
            put(run, count, first, 1);
        }
    }

    /** Writes every pixel, end to end. */
    public void writeTo(OutputStream stream, ByteOrder order) throws IOException {
        byte[] run = new byte[RUN * packedBytes()];
        for (long first = 0; first < count(); first += RUN) {
            int count = (int) Math.min(RUN, count() - first);
            get(first, count, run, order);
            stream.write(run, 0, count * packedBytes());
        }
    }

    /** Changes samples of this size from the given byte order to the native one, or back. */
    public static void reorder(byte[] samples, int length, int size, ByteOrder order) {
        if (size > 1 && !order.equals(ByteOrder.nativeOrder())) {
            ValueLayout layout =
                    size == 2 ? JAVA_SHORT_UNALIGNED : size == 4 ? JAVA_INT_UNALIGNED : JAVA_LONG_UNALIGNED;
            MemorySegment segment = MemorySegment.ofArray(samples);
            MemorySegment.copy(segment, layout.withOrder(order), 0, segment, layout, 0, length / size);
        }
    }

    private static void copy(
            int size, int count, MemorySegment from, long at, long fromStep, MemorySegment to, long into, long toStep) {
        for (int i = 0; i < count; i++, at += fromStep, into += toStep) {
            switch (size) {
                case 1 -> to.set(JAVA_BYTE, into, from.get(JAVA_BYTE, at));
                case 2 -> to.set(JAVA_SHORT_UNALIGNED, into, from.get(JAVA_SHORT_UNALIGNED, at));
                case 4 -> to.set(JAVA_INT_UNALIGNED, into, from.get(JAVA_INT_UNALIGNED, at));
                default -> to.set(JAVA_LONG_UNALIGNED, into, from.get(JAVA_LONG_UNALIGNED, at));
            }
        }
    }
}
