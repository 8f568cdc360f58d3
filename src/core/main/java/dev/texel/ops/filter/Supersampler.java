package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Dimensionality;

/** Averages linear samples at the centres of the cells that a pixel is cut into. Indices are in the whole result. */
public sealed interface Supersampler permits SupersamplingFilter, GridFilter {
    /** The voxels that the linear filter blends. */
    int TERMS_OF_A_CELL = 8;

    /** How many cells a pixel is cut into along each axis. */
    record Cells(int columns, int rows, int slices) {}

    Interpolator linear();

    /** Returns the arithmetic of the sums. */
    Precision precision();

    /** Returns the cells of each pixel of an affine warp. Any other warp has one slice of them. */
    Cells cells();

    /** Adds a range of the slices of a pixel's cells to a sum. */
    Double4 add(int x, int y, int z, int first, int end, Double4 before);

    /** Returns a pixel's mean, given the sum of its cells before some slice of them. */
    Double4 mean(int x, int y, int z, int first, Double4 before);

    /**
     * Returns a chunk's kernel. Where a voxel has too many cells for one launch, passes before it add up the first
     * slices of cells. The order of the terms is the same either way, and so are the bits.
     *
     * @param result the size of the whole result
     * @param near the part of the result that those passes cover
     */
    default Kernel.Pixel3D kernel(Chunk chunk, Size result, Region near) {
        Region corner = chunk.region();
        Cells cells = cells();
        int perPass = Math.max(PartialSums.MOST_TERMS / TERMS_OF_A_CELL / (cells.columns * cells.rows), 1);
        if (cells.slices <= perPass) {
            return (x, y, z) -> mean(corner.x() + x, corner.y() + y, corner.z() + z, 0, Precision.emptySum());
        }
        int channels = linear().input().image().format().channels();
        Image sums = chunk.scratch(new Format(precision().component(), channels), near.sizeIn(result));
        int last = (cells.slices - 1) / perPass * perPass;
        for (int slice = 0; slice < last; slice += perPass) {
            int first = slice;
            chunk.runFirst(Dimensionality.fill(sums, (x, y, z) -> {
                Double4 before = precision().choose(first == 0, Precision.emptySum(), sums.getDouble4(x, y, z));
                return add(near.x() + x, near.y() + y, near.z() + z, first, first + perPass, before);
            }));
        }
        return (x, y, z) -> {
            int i = corner.x() + x - near.x();
            int j = corner.y() + y - near.y();
            int k = corner.z() + z - near.z();
            boolean begun = i >= 0 && i < near.width() && j >= 0 && j < near.height() && k >= 0 && k < near.depth();
            Precision.Held before = begun
                    ? precision().hold(sums.getDouble4(i, j, k))
                    : precision().hold(Precision.emptySum());
            return mean(corner.x() + x, corner.y() + y, corner.z() + z, begun ? last : 0, before.get());
        };
    }
}
