package dev.texel.data;

import dev.texel.data.memory.Box;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;

/** A box within an image, which is copied to or from an image of the box's own size, row by row. */
record Part(Image whole, int x, int y, int z, Size size) {
    Part {
        boolean fits = x <= whole.width() - size.width()
                && y <= whole.height() - size.height()
                && z <= whole.depth() - size.depth();
        if (x < 0 || y < 0 || z < 0 || !fits) {
            throw new IndexOutOfBoundsException(
                    "a part of %s at (%d, %d, %d) does not fit in %s".formatted(size, x, y, z, whole.size()));
        }
    }

    Image copy() {
        Image copy = Image.of(whole.format(), size);
        whole.read(source -> copy.write(
                target -> forEachRow((here, there, bytes) -> MemorySegment.copy(source, here, target, there, bytes))));
        return copy;
    }

    void copyFrom(Image image) {
        Box box = new Box(x, y, z, size.width(), size.height(), size.depth());
        try {
            image.read(source -> {
                MemorySegment target = whole.memory.residency().forWriting(box);
                forEachRow((here, there, bytes) -> MemorySegment.copy(source, there, target, here, bytes));
            });
        } finally {
            Reference.reachabilityFence(whole.memory);
        }
    }

    private interface RowCopy {
        void copy(long offsetInWhole, long offsetInPart, long bytes);
    }

    private void forEachRow(RowCopy copy) {
        long pixelBytes = whole.format().pixelBytes();
        long rowBytes = size.width() * pixelBytes;
        for (int slice = 0; slice < size.depth(); slice++) {
            for (int row = 0; row < size.height(); row++) {
                long first = whole.memory.element(x, y + row, z + slice);
                copy.copy(first * pixelBytes, ((long) slice * size.height() + row) * rowBytes, rowBytes);
            }
        }
    }
}
