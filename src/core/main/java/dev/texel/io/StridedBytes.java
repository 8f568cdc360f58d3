package dev.texel.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.texel.data.Component;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.io.Pixels.Layout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** A program's rows of packed pixels. A volume's slices follow each other with the same stride. */
record StridedBytes(MemorySegment bytes, Layout layout, long stride, Size size) {
    private static final ValueLayout.OfInt RGBA = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final int OPAQUE = 0xff000000;

    StridedBytes {
        long row = (long) size.width() * layout.bytes();
        if (stride < row) {
            throw new IllegalArgumentException("a row of %d pixels of %s takes %d bytes, but the stride is %d"
                    .formatted(size.width(), layout, row, stride));
        }
        double needed = (double) stride * ((long) size.height() * size.depth() - 1) + row;
        if (needed > bytes.byteSize()) {
            throw new IllegalArgumentException("%s of %s with a stride of %d takes %.0f bytes, but there are %d"
                    .formatted(size, layout, stride, needed, bytes.byteSize()));
        }
    }

    void copyTo(Image image) {
        int channels = channelsOf(image);
        if (channels == 1 && layout != Layout.GREY) {
            throw new IllegalArgumentException("%s cannot take the colours of %s".formatted(image, layout));
        }
        int kept = channels == 4 ? -1 : ~OPAQUE;
        image.overwrite(memory -> {
            for (long y = 0; y < rows(); y++) {
                long first = y * size.width();
                if (channels == 1) {
                    MemorySegment.copy(bytes, y * stride, memory, first, size.width());
                } else {
                    loadRow(y * stride, memory, first, kept);
                }
            }
        });
    }

    void copyFrom(Image image) {
        int channels = channelsOf(image);
        if (channels > layout.bytes()) {
            throw new IllegalArgumentException(
                    "%s cannot hold the %d channels of %s: convert it first".formatted(layout, channels, image));
        }
        if (layout != Layout.GREY && !image.header().palettes().isEmpty()) {
            throw new IllegalArgumentException(
                    "%s has a palette: apply that first, or take its numbers as GREY".formatted(image));
        }
        image.read(memory -> {
            for (long y = 0; y < rows(); y++) {
                long first = y * size.width();
                if (layout == Layout.GREY) {
                    MemorySegment.copy(memory, first, bytes, y * stride, size.width());
                } else {
                    storeRow(memory, first, channels, y * stride);
                }
            }
        });
    }

    private long rows() {
        return (long) size.height() * size.depth();
    }

    private static int channelsOf(Image image) {
        if (image.format().component() != Component.UINT8 || image.format().channels() == 2) {
            throw new IllegalArgumentException("bytes go with 1, 3 or 4 channels of uint8, not with " + image);
        }
        return image.format().channels();
    }

    private void loadRow(long start, MemorySegment memory, long first, int kept) {
        int step = layout.bytes();
        for (int x = 0; x < size.width(); x++) {
            long at = start + (long) x * step;
            int word = step == 4
                    ? bytes.get(RGBA, at)
                    : step == 1 ? grey(byteAt(at)) : OPAQUE | byteAt(at) | byteAt(at + 1) << 8 | byteAt(at + 2) << 16;
            memory.setAtIndex(
                    RGBA, first + x, kept & (layout == Layout.ARGB ? Integer.rotateRight(word, 8) : swapped(word)));
        }
    }

    private void storeRow(MemorySegment memory, long first, int channels, long start) {
        int step = layout.bytes();
        for (int x = 0; x < size.width(); x++) {
            int rgba = channels == 1
                    ? grey(memory.get(JAVA_BYTE, first + x) & 0xff)
                    : memory.getAtIndex(RGBA, first + x) | (channels == 3 ? OPAQUE : 0);
            int word = layout == Layout.ARGB ? Integer.rotateLeft(rgba, 8) : swapped(rgba);
            long at = start + (long) x * step;
            if (step == 4) {
                bytes.set(RGBA, at, word);
            } else {
                bytes.set(JAVA_BYTE, at, (byte) word);
                bytes.set(JAVA_BYTE, at + 1, (byte) (word >> 8));
                bytes.set(JAVA_BYTE, at + 2, (byte) (word >> 16));
            }
        }
    }

    /** Changes between RGBA and any layout but ARGB, in either direction. */
    private int swapped(int word) {
        if (layout == Layout.BGR || layout == Layout.BGRA) {
            return Integer.rotateRight(Integer.reverseBytes(word), 8);
        }
        return layout == Layout.ABGR ? Integer.reverseBytes(word) : word;
    }

    private int byteAt(long position) {
        return bytes.get(JAVA_BYTE, position) & 0xff;
    }

    private static int grey(int value) {
        return OPAQUE | value * 0x010101;
    }
}
