package dev.texel.data;

import dev.texel.data.memory.ElementRange;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.function.IntUnaryOperator;

/** Copies, row by row, between a region of an image and an image of that region's size. */
final class Cropping {
    private Cropping() {}

    /** Fills the part. {@code slices} gives the slice of the whole image for each z of the region. */
    static void crop(Image whole, Region region, IntUnaryOperator slices, Image part) {
        whole.read(source -> part.overwrite(target -> forEachRow(
                whole,
                region,
                slices,
                (inWhole, inPart, bytes) -> MemorySegment.copy(source, inWhole, target, inPart, bytes))));
    }

    static void paste(Image part, Image whole, Region region, IntUnaryOperator slices) {
        int front = slices.applyAsInt(region.z());
        int depth = slices.applyAsInt(region.z() + region.depth() - 1) - front + 1;
        ElementRange changed = new ElementRange(region.x(), region.y(), front, region.width(), region.height(), depth);
        try {
            part.read(source -> {
                MemorySegment target = whole.memory.residency().forWriting(changed);
                forEachRow(
                        whole,
                        region,
                        slices,
                        (inWhole, inPart, bytes) -> MemorySegment.copy(source, inPart, target, inWhole, bytes));
            });
        } finally {
            Reference.reachabilityFence(whole.memory);
        }
    }

    static Region within(Size whole, Region region) {
        if (!region.isWithin(whole)) {
            throw new IndexOutOfBoundsException("a part of %s does not fit in %s".formatted(region, whole));
        }
        return region;
    }

    private interface RowCopy {
        void copy(long offsetInWhole, long offsetInPart, long bytes);
    }

    private static void forEachRow(Image whole, Region region, IntUnaryOperator slices, RowCopy copy) {
        long pixelBytes = whole.format().pixelBytes();
        long rowBytes = region.width() * pixelBytes;
        for (int slice = 0; slice < region.depth(); slice++) {
            int z = slices.applyAsInt(region.z() + slice);
            for (int row = 0; row < region.height(); row++) {
                long first = whole.memory.element(region.x(), region.y() + row, z);
                copy.copy(first * pixelBytes, ((long) slice * region.height() + row) * rowBytes, rowBytes);
            }
        }
    }
}
