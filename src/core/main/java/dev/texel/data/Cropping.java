package dev.texel.data;

import dev.texel.data.memory.Region;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;

/** Copies, row by row, between a region of an image and an image of that region's size. */
final class Cropping {
    private Cropping() {}

    static Image crop(Image whole, int x, int y, int z, Size size) {
        Region region = within(whole, x, y, z, size);
        Image part = Image.of(whole.format(), size);
        whole.read(source -> part.write(target -> forEachRow(
                whole,
                region,
                (inWhole, inPart, bytes) -> MemorySegment.copy(source, inWhole, target, inPart, bytes))));
        return part;
    }

    static void paste(Image part, Image whole, int x, int y, int z) {
        Region region = within(whole, x, y, z, part.size());
        try {
            part.read(source -> {
                MemorySegment target = whole.memory.residency().forWriting(region);
                forEachRow(
                        whole,
                        region,
                        (inWhole, inPart, bytes) -> MemorySegment.copy(source, inPart, target, inWhole, bytes));
            });
        } finally {
            Reference.reachabilityFence(whole.memory);
        }
    }

    private static Region within(Image whole, int x, int y, int z, Size size) {
        boolean fits = x <= whole.width() - size.width()
                && y <= whole.height() - size.height()
                && z <= whole.depth() - size.depth();
        if (x < 0 || y < 0 || z < 0 || !fits) {
            throw new IndexOutOfBoundsException(
                    "a part of %s at (%d, %d, %d) does not fit in %s".formatted(size, x, y, z, whole.size()));
        }
        return Region.at(x, y, z, size);
    }

    private interface RowCopy {
        void copy(long offsetInWhole, long offsetInPart, long bytes);
    }

    private static void forEachRow(Image whole, Region region, RowCopy copy) {
        long pixelBytes = whole.format().pixelBytes();
        long rowBytes = region.width() * pixelBytes;
        for (int slice = 0; slice < region.depth(); slice++) {
            for (int row = 0; row < region.height(); row++) {
                long first = whole.memory.element(region.x(), region.y() + row, region.z() + slice);
                copy.copy(first * pixelBytes, ((long) slice * region.height() + row) * rowBytes, rowBytes);
            }
        }
    }
}
