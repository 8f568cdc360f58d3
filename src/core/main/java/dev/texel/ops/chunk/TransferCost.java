package dev.texel.ops.chunk;

import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;

/** Estimates the time to read or write a region of a file, as a number of bytes at the disk's full speed. */
public final class TransferCost {
    /** What a further call of the system costs. */
    private static final int BYTES_PER_RUN = 1 << 14;

    private TransferCost() {}

    /** Returns the cost of the blocks that the region touches, and of each separate run of bytes in them. */
    public static double of(Header header, Region region, Size block) {
        Size size = header.size();
        double width = covered(region.x(), region.width(), block.width(), size.width());
        double height = covered(region.y(), region.height(), block.height(), size.height());
        double depth = covered(region.z(), region.depth(), block.depth(), size.depth());
        double runs = depth / block.depth() * (width == size.width() ? 1 : height / block.height());
        return width * height * depth * header.format().pixelBytes() + runs * BYTES_PER_RUN;
    }

    private static double covered(long start, int length, int block, int whole) {
        return (double) (Math.min(Math.ceilDiv(start + length, block) * block, whole) - start / block * block);
    }
}
